"""How an answer is weighed against nested configs."""

import pytest

from tests.specs import assessed, check, of_rule, write_project

CONTROL = "filesystem.read-only-base"
SPEC = """
    evidence:
      doc: {kind: link, url: "https://example.org", date: 2026-01-01, says: It is read-only.}
      looked: {kind: search, looked_in: the wiki, date: 2026-01-01, says: Nothing.}
      gone: {kind: file, path: gone.md, says: It is read-only.}
    environments:
      worker:
        name: Worker
        execution: runs
        boundaries:
          wasm: {kind: wasm, name: Wasm}
          inner: {kind: container, name: Inner, config: {format: compose, files: c.yaml, target: inner}}
          outer: {kind: container, name: Outer, config: {format: compose, files: c.yaml, target: outer}}
        controls:
          filesystem.read-only-base: {how: So., ANSWER}
"""


@pytest.mark.parametrize(
    ("inner", "outer", "answer", "assurance", "is_error", "contradictions"),
    [
        (True, True, "status: enforced", "configured", False, []),
        (True, False, "status: enforced", "configured", False, []),
        (False, True, "status: enforced", "asserted", True, ["inner"]),
        (False, True, "status: enforced, evidence: doc", "cited", True, ["inner"]),
        (False, True, "status: n/a", "asserted", True, ["inner"]),
        (False, True, "status: enforced, by: outer", "configured", False, ["inner"]),
        (False, True, "status: enforced, by: elsewhere", "asserted", False, ["inner"]),
        (False, False, "status: enforced, by: elsewhere", "asserted", True, ["inner", "outer"]),
        (False, False, "status: enforced, by: wasm", "asserted", True, ["inner", "outer"]),
        (False, False, "status: enforced, by: wasm, evidence: doc", "cited", False, []),
        (True, False, "status: enforced, by: wasm", "asserted", False, []),
        (False, False, "status: enforced, by: elsewhere, evidence: doc", "cited", False, ["inner", "outer"]),
        (
            False,
            False,
            "status: enforced, by: elsewhere, evidence: looked",
            "asserted",
            True,
            ["inner", "outer"],
        ),
        (
            False,
            False,
            "status: enforced, by: elsewhere, evidence: gone",
            "asserted",
            True,
            ["inner", "outer"],
        ),
        (True, True, "status: enforced, by: elsewhere", "asserted", False, []),
        (True, True, "status: partial", "asserted", False, []),
        (False, False, "status: absent", "asserted", False, ["inner", "outer"]),
    ],
)
def test_assurance_and_contradictions(tmp_path, inner, outer, answer, assurance, is_error, contradictions):
    services = (
        f"services: {{inner: {{image: a, read_only: {inner}}}, outer: {{image: a, read_only: {outer}}}}}"
    )
    write_project(tmp_path, {"specs/demo.yaml": SPEC.replace("ANSWER", answer), "c.yaml": services})
    judged = assessed(tmp_path).answers[CONTROL]
    assert judged.assurance == assurance
    assert [each.boundary for each in judged.contradictions] == contradictions
    assert len(of_rule(check(tmp_path), "contradicted-control")) == is_error
