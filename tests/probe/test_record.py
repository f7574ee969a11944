import contextlib
import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posture.files.disk import DiskFiles
from posture.findings import InputError
from posture.probe.record import read_probe_record
from tests.publish.support import probe_record
from tests.support import write_files

MINIMAL = {"format": 1, "date": "2026-12-01", "controls": {}}


def read(folder, content):
    text = content if isinstance(content, str | bytes) else json.dumps(content, indent=2)
    (folder / "probe.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_probe_record(DiskFiles(folder, folder), "probe.json")


def with_verdict(control, verdict):
    return MINIMAL | {"controls": {control: {"verdict": verdict, "reason": "Seen."}}}


def test_a_minimal_record_loads(tmp_path):
    record = read(tmp_path, MINIMAL)
    assert (record.date, record.verdicts) == (datetime.date(2026, 12, 1), {})
    assert (record.subject, record.config_digest, record.version, record.launcher) == (None,) * 4


def test_what_ties_a_record_to_an_environment_is_read(tmp_path):
    record = read(tmp_path, MINIMAL | {"subject": "a/b", "config_digest": "abc", "added-later": [1]})
    assert (record.subject, record.config_digest) == ("a/b", "abc")


def test_a_verdict_points_at_its_own_line(tmp_path):
    decoys = {"note": '{"privilege.capabilities": [', "other": {"privilege.capabilities": 1}}
    record = read(tmp_path, decoys | with_verdict("privilege.capabilities", "holds"))
    verdict = record.verdicts["privilege.capabilities"]
    assert (verdict.outcome, verdict.reason, str(verdict.span)) == ("holds", "Seen.", "probe.json:9:5")
    assert str(record.date_span) == "probe.json:7:3"


@pytest.mark.parametrize(
    "control",
    [
        "data.no-ambient-secrets",
        "filesystem.host-paths",
        "filesystem.no-control-socket",
        "filesystem.fresh-per-run",
        "privilege.no-host-sharing",
        "privilege.non-root",
        "detection.tested",
        "network.a-teams-own-control",
    ],
)
def test_a_record_cannot_confirm_what_no_probe_can_but_its_refutation_stands(tmp_path, control):
    assert read(tmp_path, with_verdict(control, "holds")).verdicts[control].outcome == "cannot-tell"
    assert read(tmp_path, with_verdict(control, "contradicted")).verdicts[control].outcome == "contradicted"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_by_another_editor_reads_the_same(tmp_path, encoding):
    text = json.dumps(with_verdict("network.no-metadata", "Holds"), indent="\t").replace("\n", "\r\n")
    verdict = read(tmp_path, text.encode(encoding)).verdicts["network.no-metadata"]
    assert (verdict.outcome, verdict.span.line) == ("holds", 5)


@pytest.mark.parametrize(
    ("content", "message", "line"),
    [
        ("", "empty", 1),
        ('{\n"format": 1,\n}', "not valid JSON", 2),
        ('{"date": 1,\n"date": 2}', "written twice", 2),
        ([], "not a probe record", 1),
        ({"format": 1, "controls": {}}, "not a probe record", 1),
        (MINIMAL | {"format": 2}, "format 1", 2),
        (MINIMAL | {"format": True}, "format 1", 2),
        (MINIMAL | {"date": "01/12/2026"}, "ambiguous", 3),
        (MINIMAL | {"date": "2026-02-30"}, "not a date on the calendar", 3),
        (MINIMAL | {"controls": []}, "must map", 4),
        (MINIMAL | {"controls": {"a.b": "holds"}}, "needs a `verdict`", 5),
        (with_verdict("a.b", "fine"), "needs a `verdict`", 5),
        (MINIMAL | {"subject": 3}, "must be text", 5),
    ],
)
def test_a_broken_record_is_refused_at_its_line(tmp_path, content, message, line):
    with pytest.raises(InputError, match=message) as caught:
        read(tmp_path, content)
    assert caught.value.span.line == line


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.just("holds"),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["verdict", "reason", '"}']), inner),
    max_leaves=6,
)


@given(st.sampled_from(["format", "date", "controls", "subject"]), ANY_JSON)
def test_any_json_is_refused_or_confirms_nothing(tmp_path, key, value):
    with contextlib.suppress(InputError):
        record = read(tmp_path, MINIMAL | {key: value})
        assert all(verdict.outcome != "holds" for verdict in record.verdicts.values())


def test_an_earlier_record_confirms_nothing_that_it_says_can_be_undone(tmp_path):
    reason = "It has only loopback. With CAP_SYS_ADMIN, the code may be able to leave it."
    write_files(tmp_path, {"p.json": probe_record({"network.no-metadata": ("holds", reason)})})
    record = read_probe_record(DiskFiles(tmp_path, tmp_path), "p.json")
    assert record.verdicts["network.no-metadata"].outcome == "cannot-tell"
