import pytest

from posture.escaping import without_links


@pytest.mark.parametrize("end", ["", "{x}", "[x]", "<x>", "\\", "`"])
def test_an_address_is_in_a_code_span_whatever_follows_it(end):
    assert without_links(f"see https://example.org/a{end}").startswith("see `https://example.org/a`")
