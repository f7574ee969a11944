import errno
import json
import random
from pathlib import Path

import pytest

from tests.authoring.support import BOX, JAIL, POD, findings, load, posture, snapshot, spec_with
from tests.support import edit, write_files

READ_ONLY = "filesystem.read-only-base"
WRITABLE = BOX.replace("read_only: true", "read_only: false")
CLOUDED = BOX + "    a_key_of_the_future: 1\n"
STAGING = "  staging:\n    inherits: box/main\n    rebind: {box: {files: [staging.yaml]}}\n"


def project(folder, answer, compose=BOX, more="", **files):
    files = {f"{name}.yaml": text for name, text in files.items()}
    spec = spec_with(f"      {READ_ONLY}: {answer}\n") + more
    return write_files(folder, {"specs/box.yaml": spec, "compose.yaml": compose, **files})


def sync(folder):
    result = posture(folder, "sync")
    assert result.status == 0, result.stderr
    assert "No answer needs to change" in posture(folder, "sync").stdout
    return " ".join(result.stdout.split())


def answer(folder, environment="main", control=READ_ONLY, spec="box"):
    written = load(folder / "specs" / f"{spec}.yaml")["environments"][environment]
    return written.get("controls", {}).get(control)


@pytest.mark.parametrize(
    ("before", "compose", "after"),
    [
        ("unknown", BOX, {"status": "enforced"}),
        ("unknown", WRITABLE, {"status": "absent"}),
        ("unknown", CLOUDED, "unknown"),
        ("{status: absent, by: box}", BOX, {"status": "enforced", "by": "box"}),
        ("{status: absent, how: Mine.}", BOX, {"status": "enforced"}),
        ("{status: absent, how: Mine.}", WRITABLE, {"status": "absent", "how": "Mine."}),
        ("{status: absent, how: Mine.}", CLOUDED, {"status": "absent", "how": "Mine."}),
        ("{status: planned, how: Mine.}", BOX, {"status": "enforced"}),
        ("{status: planned, how: Mine.}", WRITABLE, {"status": "planned", "how": "Mine."}),
        ("{status: partial, how: Mine.}", BOX, {"status": "partial", "how": "Mine."}),
        ("{status: partial, how: Mine.}", WRITABLE, {"status": "partial", "how": "Mine."}),
        ("{status: enforced}", WRITABLE, {"status": "absent"}),
        ("{status: enforced, by: box}", CLOUDED, {"status": "unknown"}),
        ("{status: enforced, how: Mine.}", BOX, {"status": "enforced", "how": "Mine."}),
        ("{status: enforced, how: Mine.}", CLOUDED, {"status": "enforced", "how": "Mine."}),
        (
            "{status: enforced, how: Mine., internal: Note.}",
            WRITABLE,
            {"status": "absent", "internal": "Note."},
        ),
        ("{status: n/a, how: Mine.}", WRITABLE, {"status": "absent"}),
        ("{status: n/a, how: Mine.}", BOX, {"status": "n/a", "how": "Mine."}),
        ("{status: unknown, disputed_by: [report]}", BOX, {"status": "unknown", "disputed_by": ["report"]}),
        (
            "{status: absent, how: Mine., by: elsewhere}",
            BOX,
            {"status": "absent", "how": "Mine.", "by": "elsewhere"},
        ),
    ],
)
def test_each_answer_against_each_verdict(tmp_path, before, compose, after):
    said = sync(project(tmp_path, before, compose))
    assert answer(tmp_path) == after
    assert ('own words no longer apply: "Mine."' in said) == ("Mine." in before and "how" not in after)


def test_it_says_what_changed_and_accepts_nothing(tmp_path):
    said = sync(project(tmp_path, "{status: enforced}", WRITABLE))
    assert f"box/main: {READ_ONLY}: enforced -> absent compose.yaml:5:" in said
    assert f"posture accept {READ_ONLY} --in box/main" in said
    assert "accepted" not in (tmp_path / "specs/box.yaml").read_text()
    assert ("control-gap", "warning") in {
        (each["rule"], each["level"]) for each in findings(tmp_path) if each["control"] == READ_ONLY
    }


def test_a_new_gap_under_an_old_acceptance_is_pointed_out(tmp_path):
    accepted = (
        "    accepted:\n      filesystem.*: {reason: R., by: Ann, until: 2027-03-01, basis: temporary}\n"
    )
    said = sync(project(tmp_path, "{status: enforced}", WRITABLE, accepted))
    assert "the acceptance of `filesystem.*` now lists" in said
    assert "1 new gap to close, or else to accept: posture accept filesystem.read-only-base" in said


def test_an_acceptance_that_it_makes_needless_is_kept_and_pointed_out(tmp_path):
    accepted = (
        f"    accepted:\n      {READ_ONLY}: {{reason: R., by: Ann, until: 2027-03-01, basis: temporary}}\n"
    )
    assert "covers nothing" in sync(project(tmp_path, "unknown", BOX, accepted))
    assert accepted in (tmp_path / "specs/box.yaml").read_text()


def test_a_released_spec_loses_the_words_that_init_froze(tmp_path):
    frozen = (
        "      resources.memory:\n        status: enforced\n        how: It has a memory limit (`512M`).\n"
    )
    said = sync(project(tmp_path, "unknown", BOX, frozen))
    assert answer(tmp_path, control="resources.memory") == {"status": "enforced"}
    assert "resources.memory: now takes its words from the config" in said
    assert 'generated words no longer apply: "It has a memory limit (`512M`)."' in said


@pytest.mark.parametrize(
    ("written", "old", "new"),
    [
        ("unknown", "operator", "third-party"),
        (
            "{status: unknown, evidence: s}",
            "evidence:\n",
            "evidence:\n  s: {kind: search, looked_in: Docs., says: None., date: 2026-12-01}\n",
        ),
    ],
)
def test_an_unknown_stays_if_it_would_then_lack_evidence(tmp_path, written, old, new):
    edit(project(tmp_path, written) / "specs/box.yaml", old, new)
    assert f"{READ_ONLY} stays unknown: the config confirms it, but `enforced` would need" in sync(tmp_path)


def test_a_wildcard_is_overridden_and_what_it_withholds_stays_withheld(tmp_path):
    project(tmp_path, "unknown")
    edit(
        tmp_path / "specs/box.yaml", "resources.*: unknown", "resources.*: {status: unknown, withheld: true}"
    )
    sync(tmp_path)
    assert answer(tmp_path, control="resources.memory") == {"status": "enforced", "withheld": True}
    assert answer(tmp_path, control="resources.*") == {"status": "unknown", "withheld": True}


def test_an_unanswered_control_gets_the_configs_answer(tmp_path):
    edit(project(tmp_path, "unknown") / "specs/box.yaml", "      resources.*: unknown\n", "")
    assert "resources.memory: unanswered -> enforced" in sync(tmp_path)
    assert answer(tmp_path, control="resources.deadline") is None


def test_an_inherited_answer_is_changed_once_if_that_suits_all(tmp_path):
    sync(project(tmp_path, "unknown", BOX, STAGING, staging=BOX))
    assert (answer(tmp_path), answer(tmp_path, "staging")) == ({"status": "enforced"}, None)


def test_only_the_heir_changes_if_only_its_config_differs(tmp_path):
    sync(project(tmp_path, "{status: enforced, how: Mine.}", BOX, STAGING, staging=WRITABLE))
    assert answer(tmp_path) == {"status": "enforced", "how": "Mine."}
    assert answer(tmp_path, "staging") == {"status": "absent"}


def test_an_heir_keeps_its_answer_when_only_the_parent_improves(tmp_path):
    old = {"status": "absent", "how": "Mine.", "evidence": ["report"]}
    said = sync(project(tmp_path, json.dumps(old), BOX, STAGING, staging=CLOUDED))
    assert answer(tmp_path)["status"] == "enforced"
    assert answer(tmp_path, "staging") == old
    assert "It still cites `report`" in said


def test_an_heir_with_no_config_does_not_inherit_what_a_config_settled(tmp_path):
    sync(project(tmp_path, "unknown", BOX, "  bare: {inherits: box/main, boundaries: none}\n"))
    assert (answer(tmp_path), answer(tmp_path, "bare")) == ({"status": "enforced"}, {"status": "unknown"})


@pytest.mark.parametrize(
    ("staging", "shared", "own"), [(WRITABLE, "absent", None), (BOX, "enforced", {"status": "absent"})]
)
def test_an_answer_that_environments_share(tmp_path, staging, shared, own):
    more = f"{STAGING}controls:\n  {READ_ONLY}: {{status: enforced}}\n"
    path = project(tmp_path, "unknown", WRITABLE, more, staging=staging) / "specs/box.yaml"
    edit(path, f"      {READ_ONLY}: unknown\n", "")
    sync(tmp_path)
    assert load(path)["controls"] == {READ_ONLY: {"status": shared}}
    assert (answer(tmp_path), answer(tmp_path, "staging")) == (own, None)


def test_the_credit_moves_to_the_layer_that_still_provides_it(tmp_path):
    write_files(tmp_path, {"jail.cfg": JAIL, "pod.yaml": POD})
    assert posture(tmp_path, "init", "box", "--from", "jail.cfg", "--from", "pod.yaml").status == 0
    assert answer(tmp_path, "runner", "resources.memory") == {"status": "enforced", "by": "process"}
    edit(tmp_path / "jail.cfg", "cgroup_mem_max: 67108864", "rlimit_as_type: INF")
    assert "resources.memory: still enforced, now by `container`" in sync(tmp_path)


def two_surfaces(folder, written):
    head = spec_with("").partition("environments:")[0].replace("id: box", "id: other")
    project(folder, written, BOX, staging=WRITABLE)
    return write_files(folder, {"specs/other.yaml": f"{head}environments:\n{STAGING}"})


def test_an_heir_in_another_file(tmp_path):
    sync(two_surfaces(tmp_path, "unknown"))
    assert answer(tmp_path, "staging", spec="other") == {"status": "absent"}


def test_a_failed_write_puts_back_the_files_before_it(tmp_path, monkeypatch):
    def replace(draft, target, move=Path.replace):
        if target.name == "other.yaml":
            raise OSError(errno.EBUSY, "Busy")
        move(draft, target)

    before = snapshot(two_surfaces(tmp_path, "unknown"))
    monkeypatch.setattr(Path, "replace", replace)
    assert posture(tmp_path, "sync").status == 2
    assert snapshot(tmp_path) == before


def test_a_dry_run_says_the_same_and_writes_nothing(tmp_path):
    before = snapshot(project(tmp_path, "unknown"))
    dry = posture(tmp_path, "sync", "--dry-run").stdout
    assert snapshot(tmp_path) == before
    assert "would write specs/box.yaml" in dry
    assert dry.split("\n\n")[0] == posture(tmp_path, "sync").stdout.split("\n\n")[0]


def test_a_linked_spec_stays_a_link_with_its_mode(tmp_path):
    link = project(tmp_path, "unknown") / "specs/box.yaml"
    link.symlink_to(link.rename(tmp_path / "real.yaml"))
    link.chmod(0o640)
    sync(tmp_path)
    assert (link.is_symlink(), link.stat().st_mode & 0o777) == (True, 0o640)
    assert answer(tmp_path) == {"status": "enforced"}


@pytest.mark.parametrize(
    ("written", "files", "message"),
    [
        ("&same {status: unknown}\n      intake.screening: *same", {}, "aliases elsewhere share it"),
        ("{<<: {status: unknown}}", {}, "`<<` merges"),
        ("{status: enfroced}", {}, "specs/box.yaml cannot be read"),
        ("unknown", {"specs/other.yaml": "["}, "specs/other.yaml cannot be read"),
        ("{status: enforced}", {"compose.yaml": "services: ["}, "cannot be used"),
        ("{status: enforced, how: Mine., evidence: report}", {}, "cites evidence of box"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(tmp_path, written, files, message):
    before = snapshot(write_files(two_surfaces(tmp_path, written), files))
    result = posture(tmp_path, "sync")
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("seed", range(25))
def test_any_family_ends_true_and_keeps_every_other_line(tmp_path, seed):
    pick = random.Random(seed).choice
    answers = ["unknown", "{status: enforced, how: Mine.}", "{status: absent, how: Mine.}"]
    names, more = ["main"], ""
    configs = {"compose": pick([BOX, WRITABLE, CLOUDED])}
    for name in "abcd":
        configs[name] = pick([BOX, WRITABLE, CLOUDED])
        more += f"  {name}:  # é {name}\n    inherits: box/{pick(names)}\n"
        more += f"    rebind: {{box: {{files: {name}.yaml}}}}\n\n"
        more += pick(["", "", f"    controls:\n      {READ_ONLY}: {pick(answers)}  # why {name}\n"])
        names.append(name)
    more += pick(["", f"controls:\n  {READ_ONLY}: {pick(answers)}\n"])
    path = project(tmp_path, pick(answers), more=more, **configs) / "specs/box.yaml"
    old, codec, end = path.read_text(), pick(["utf-8", "utf-16-be", "utf-16-le"]), pick(["\n", "\r\n"])
    path.write_bytes(f"\ufeff{old}".replace("\n", end).encode(codec))

    def gaps():
        found = [each for each in findings(tmp_path) if each["control"] == READ_ONLY]
        return {each["environment"]: each["message"] for each in found if each["level"] != "note"}

    before = gaps()
    sync(tmp_path)
    after = gaps()
    for name, config in zip(names, configs.values(), strict=True):
        expected = {BOX: None, WRITABLE: f"{READ_ONLY} is absent in {name}", CLOUDED: before.get(name)}
        assert after.get(name) == expected[config]
    new = path.read_bytes().decode(codec)
    lines = iter(new.split(end))
    assert all(line in lines for line in f"\ufeff{old}".split("\n") if READ_ONLY not in line)
    assert new.count("#") == old.count("#")
    assert new.count("\n") == new.count(end)
