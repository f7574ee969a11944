"""A key that hides something must never be published as part of the text above it."""

import pytest

from tests.specs import check, of_rule, write_project
from tests.support import TODAY, run_posture

ANSWER = "controls:\n  resources.cpu:\n    status: absent\n"
VARIABLES = """environments:
  a:
    name: SECRET
    execution: runs
    boundaries:
      box:
        kind: container
        name: Box
        config:
          format: compose
          files: c.yaml
          variables:
            """


@pytest.mark.parametrize(
    "fragment",
    [
        ANSWER + "    how: >\n      None.\n      internal: SECRET\n",
        ANSWER + "    how: |-\n      SECRET.\n\n        withheld: true\n",
        ANSWER + "    how: >\n      internal: SECRET\n",
        ANSWER + '    how: "None.\n      internal: SECRET"\n',
        ANSWER + "    how: None.\n      internal:SECRET\n",
        ANSWER + '    how: >\n      SECRET.\n      "withheld" : yes\n',
        ANSWER + "    how: SECRET.\n    internal: >\n      A note.\n      withheld: true\n",
        ANSWER + "    how: SECRET.\n    x-note: >\n      A note.\n      withheld: true\n",
        ANSWER + "    how: >\n      None.\n      x-note: SECRET\n",
        ANSWER + "    x-ticket: 4\n    how: >\n      None.\n      X-Note: SECRET\n",
        ANSWER + "    how: >\n      None.\n      Internal: SECRET\n",
        ANSWER + "    how: >\n      SECRET.\n      WITHHELD: true\n",
        ANSWER + "    how: >\n      SECRET. withheld: true\n",
        ANSWER + "    how: >\n      None. x-note: SECRET\n",
        ANSWER + "    how: >\n      None.\n      \u00a0\u00a0internal: SECRET\n",
        "x-text: &text >\n  None.\n  internal: SECRET\n",
        "summary: |\n  SECRET.\n  visibility: internal\n",
        "out_of_scope:\n  - >\n    SECRET.\n    visibility: internal\n",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_swallowed_key_is_an_error_that_publishes_and_quotes_nothing(tmp_path, fragment, line_end):
    spec = write_project(tmp_path, fragment) / "specs/demo.yaml"
    spec.write_bytes(spec.read_bytes().replace(b"\n", line_end.encode()))
    (finding,) = of_rule(check(tmp_path), "invalid-spec")
    assert f"on line {fragment.count(chr(10))} is indented too far" in finding["message"]
    for command in (["check"], ["check", "--format", "github"], ["export", "json", "--draft"]):
        result = run_posture(*command, "--today", TODAY, cwd=tmp_path)
        assert "SECRET" not in result.stdout + result.stderr
        assert "unrecognized" not in result.stderr


@pytest.mark.parametrize(
    "fragment",
    [
        ANSWER + "    how: >\n      None.\n    internal: A note.\n    withheld: true\n",
        ANSWER
        + "    how: >\n      The network is internal: nothing gets out.\n    internal:\n      A note.\n",
        ANSWER + "    how: None.\n    internal: |\n      A note.\n      internal: more of it\n",
        ANSWER + "    how: >\n      It sends\n      X-Frame-Options: DENY, not `withheld: true`.\n",
        ANSWER + "    how: None.\n    x-note: |\n      A note.\n      x-more: of it\n      Internal: too\n",
        "x-hidden: &hidden {status: unknown, withheld: true}\ncontrols: {resources.cpu: {<<: *hidden}}\n",
        "x-meta: {visibility: public, withheld: false, internal: true}\n",
        VARIABLES + "VISIBILITY: internal\n",
        "summary: |\n  Text.\nvisibility: internal\n",
    ],
)
def test_keys_in_their_place_and_words_in_a_sentence_pass(tmp_path, fragment):
    assert not of_rule(check(write_project(tmp_path, fragment)), "invalid-spec")


@pytest.mark.parametrize(
    "fragment",
    [
        ANSWER + "    how: SECRET.\n    x-ticket:\n      id: 1\n      withheld: true\n",
        ANSWER + "    how: SECRET.\n    x-tickets:\n      - id: 1\n        Withheld: yes\n",
        ANSWER + "    how: SECRET.\n    x-ticket:\n      withheld: true\n",
        "summary: SECRET\nx-meta:\n  x-deep:\n    team: {name: Red, visibility: internal}\n",
        "summary: SECRET\nx-meta: &unused\n  visibility: private\n",
        VARIABLES + "visibility: internal\n",
        VARIABLES + "withheld: true\n",
        "summary: SECRET\naccepted:\n  data.*:\n    reason: A.\n    by: B\n    until: 2027-01-01\n"
        "    basis: temporary\n    covers:\n      visibility: internal\n",
    ],
)
def test_a_key_that_slips_into_a_mapping_is_an_error_that_publishes_nothing(tmp_path, fragment):
    (finding,) = of_rule(check(write_project(tmp_path, fragment)), "invalid-spec")
    assert ("hides nothing" in finding["message"], finding["line"]) == (True, fragment.count("\n"))
    result = run_posture("export", "json", "--draft", "--today", TODAY, cwd=tmp_path)
    assert (result.json["surfaces"], "SECRET" in result.stderr) == ({}, False)


def test_a_note_that_slips_into_a_shared_acceptance_stays_out_of_a_draft(tmp_path):
    settings = (
        "format: 1\naccepted:\n  control-gap:\n    by: A\n    until: 2027-01-01\n    basis: temporary\n"
        "    surfaces: demo\n    reason: >\n      Later.\n      x-note: SECRET\n"
    )
    write_project(tmp_path, {"specs/demo.yaml": "controls: {data.*: unknown}", "posture.yaml": settings})
    result = run_posture("export", "json", "--draft", "--today", TODAY, cwd=tmp_path)
    assert "indented too far" in result.stderr
    assert "SECRET" not in result.stdout + result.stderr
