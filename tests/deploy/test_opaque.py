import pytest

from posture.deploy.compare.gains import gains
from posture.findings import InputError
from tests.deploy.support import assert_changes, case, fixture, gained, read

CASES = [case("it settles nothing", {"deny default": "allow default"})]
WEAKENINGS = [{"deny default": "allow default"}, {'"/usr"': '"/"'}]
MARKERS = ["sandbox starts", "sandbox ends"]


def differ(before, after, **options):
    return bool(gains(read("opaque", text=before, **options), read("opaque", text=after, **options)))


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert assert_changes("opaque", edits, **expected).verdicts == {}


@pytest.mark.parametrize("between", [(), MARKERS])
@pytest.mark.parametrize(
    ("edits", "line"),
    [
        ({"deny default": "allow default"}, 3),
        ({"(allow process-exec)\n": ""}, 4),
        ({"; sandbox ends": "(allow network*)\n; sandbox ends"}, 6),
        ({"; sandbox ends": "(allow network*) ; sandbox ends"}, 6),
    ],
)
def test_a_change_may_be_weaker_and_points_at_its_line(edits, line, between):
    [gain] = gained("opaque", edits, between=between)
    assert (gain.is_certain, gain.span.line) == (False, line)


def test_markers_narrow_what_is_watched():
    edits = {"(version 1)": "(version 2)", "debug deny": "debug all"}
    assert gained("opaque", edits)
    assert not gained("opaque", edits, between=MARKERS)
    assert not differ("a\n#=\nb\n#=\nc", "x\n#=\nb\n#=\ny", between=["#=", "#="])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_line_ends_alone_are_no_change(encoding):
    text = f"(café)\n{fixture('opaque')}"
    assert not differ(text.encode(encoding), text.replace("\n", "\r\n").rstrip().encode(encoding))
    assert differ(text.encode(encoding), text.replace("é", "è").encode(encoding))


def test_every_byte_of_a_binary_file_counts():
    assert differ(b"\x7fELF\0\0\xff\r\n", b"\x7fELF\0\0\xff\n")
    assert not differ(b"\x7fELF\0\0\xff", b"\x7fELF\0\0\xff")


def test_swapping_two_files_is_a_change():
    sides = [read("opaque", text=a, files={"b": b}, also=["b"]) for a, b in ("xy", "yx")]
    assert len(gains(*sides)) == 2


@pytest.mark.parametrize(
    ("between", "text", "message"),
    [
        (["nowhere", "sandbox ends"], None, "first marker of `between` is not in"),
        (MARKERS[::-1], None, "last marker of `between` is not in policy.sb after the first"),
        (["sandbox", "debug"], None, "first marker .* more than once"),
        (["version", "allow"], None, "last marker .* more than once"),
        (["version"], None, "two marker texts"),
        (MARKERS, b"\x7fELF\0\0", "not text"),
    ],
)
def test_bad_markers(between, text, message):
    with pytest.raises(InputError, match=message):
        read("opaque", text=text, between=between)
