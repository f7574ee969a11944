import datetime
import random
import re
import shutil

import pytest

from posture.spec.checklist import builtin_checklist
from tests.authoring.support import BOX, findings, load, loud_rules, posture, snapshot, spec_with
from tests.support import REPOSITORY, commit_all, edit, write_files

WHO = ("--by", "Bo", "--until", "90d")
WHY = ("--reason", "Not yet, but soon: #12")
NEW = {"reason": WHY[1], "by": "Bo", "until": datetime.date(2027, 3, 25), "basis": "temporary"}
SECOND = "  second: {inherits: box/main}\n"


def accepted(key, until, indent=6, **more):
    fields = {"reason": "Old.", "by": "Ann", "until": until, "basis": "low-impact", **more}
    return f"{' ' * indent}{key}:\n" + "".join(f"{' ' * indent}  {k}: {v}\n" for k, v in fields.items())


def project(folder, more="", other=False):
    others = {"specs/other.yaml": spec_with("").replace("id: box", "id: other")} if other else {}
    return write_files(folder, {"specs/box.yaml": spec_with("") + more, "compose.yaml": BOX, **others})


def accept(folder, *args):
    result = posture(folder, "accept", *args, *WHO)
    assert result.status == 0, result.stderr
    return result.stdout


def in_main(folder):
    return load(folder / "specs/box.yaml")["environments"]["main"].get("accepted")


def listing(*layers):
    return [name for name in builtin_checklist().by_class["host"] if name.startswith(layers)]


def test_it_adds_to_the_only_environment_with_the_gap(tmp_path):
    said = accept(project(tmp_path), "network.*", "resources.cpu", *WHY)
    assert in_main(tmp_path) == {"network.*": {**NEW, "covers": listing("network")}, "resources.cpu": NEW}
    assert (tmp_path / "specs/box.yaml").read_text().startswith(spec_with(""))
    assert "resources.cpu: accepted by Bo until 2027-03-25; the key matches 1 gap in box/main" in said
    accept(tmp_path, "control-gap", "single-barrier", *WHY)
    assert loud_rules(tmp_path) == set()


def test_in_names_an_environment_or_a_whole_surface(tmp_path):
    accept(project(tmp_path, SECOND), "network.*", "--in", "box/second", *WHY)
    accept(tmp_path, "data.*", "--in", "box", "--basis", "compensated", *WHY)
    spec = load(tmp_path / "specs/box.yaml")
    assert spec["environments"]["second"]["accepted"] == {"network.*": {**NEW, "covers": listing("network")}}
    covers = dict.fromkeys(("main", "second"), listing("data"))
    assert spec["accepted"] == {"data.*": {**NEW, "basis": "compensated", "covers": covers}}
    assert in_main(tmp_path) is None


@pytest.mark.parametrize(("until", "owner"), [("2027-06-01", "Ann"), ("2026-01-01", "Bo")])
def test_one_for_a_surface_replaces_an_environments_own_only_if_that_has_lapsed(tmp_path, until, owner):
    project(tmp_path, "    accepted:\n" + accepted("data.*", until) + SECOND)
    accept(tmp_path, "data.*", "--in", "box", *WHY)
    assert in_main(tmp_path)["data.*"]["by"] == owner


def test_replacing_one_shows_the_old_words(tmp_path):
    said = accept(project(tmp_path, "    accepted:\n" + accepted("data.*", "2027-06-01")), "data.*", *WHY)
    assert 'It replaces one by Ann until 2027-06-01, which said: "Old."' in said
    assert in_main(tmp_path) == {"data.*": {**NEW, "covers": listing("data")}}


def test_a_shared_one_is_written_once_and_renewed_once(tmp_path):
    accept(project(tmp_path, other=True), "control-gap", "single-barrier", "--shared", *WHY)
    shared = {**NEW, "surfaces": ["box", "other"]}
    written = load(tmp_path / "posture.yaml")["accepted"]
    assert [list(each.pop("covers")) for each in written.values()] == [["box/main", "other/main"]] * 2
    assert written == {"control-gap": shared, "single-barrier": shared}
    assert loud_rules(tmp_path) == set()

    before = (tmp_path / "posture.yaml").read_text()
    (tmp_path / "posture.yaml").write_text(before.replace("2027-03-25", "2026-01-01"))
    assert "not renewed, since it also applies to other/main" in accept(tmp_path, "--renew", "--in", "box")
    assert accept(tmp_path, "--renew").count("2026-01-01 -> 2027-03-25") == 2
    assert (tmp_path / "posture.yaml").read_text() == before


def test_a_shared_one_gains_a_surface_only_if_all_are_decided_again(tmp_path):
    accept(project(tmp_path, other=True), "data.*", "--shared", "--in", "box", *WHY)
    alone = posture(tmp_path, "accept", "data.*", "--shared", "--in", "other", *WHY, *WHO)
    assert "already accepts `data.*` for `box`" in alone.stderr
    accept(tmp_path, "data.*", "--shared", *WHY)
    assert load(tmp_path / "posture.yaml")["accepted"]["data.*"]["surfaces"] == ["box", "other"]


def test_one_that_another_overrides_is_pointed_out(tmp_path):
    project(tmp_path, "    accepted:\n" + accepted("data.*", "2027-06-01"))
    assert "still comes first" in accept(tmp_path, "data.*", "--shared", *WHY)


def test_an_advisory_is_accepted_by_its_id(tmp_path):
    folder = shutil.copytree(REPOSITORY / "examples" / "advisory", tmp_path / "advisory")
    hits = [
        each for each in findings(folder) if (each["rule"], each["level"]) == ("affected-component", "error")
    ]
    accept(folder, re.search(r"[A-Z]{2,}-[\w-]+", hits[0]["message"])[0], "--in", "build-farm", *WHY)
    assert posture(folder, "check").status == 0


def test_renew_takes_the_lapsed_and_the_expiring_and_stays_weaker(tmp_path):
    dates = {"data.*": "2026-12-24", "network.*": "2027-01-24", "intake.*": "2027-01-25"}
    commit_all(project(tmp_path, "    accepted:\n" + "".join(accepted(*each) for each in dates.items())))
    said = accept(tmp_path, "--renew")
    assert "box/main: data.*: 2026-12-24 -> 2027-03-25, by Ann -> Bo" in said
    renewed = {**NEW, "reason": "Old.", "basis": "low-impact"}
    untouched = {**renewed, "by": "Ann", "until": datetime.date(2027, 1, 25)}
    assert in_main(tmp_path) == {"data.*": renewed, "network.*": renewed, "intake.*": untouched}
    assert not {"expired-acceptance", "expiring-acceptance"} & {each["rule"] for each in findings(tmp_path)}
    assert posture(tmp_path, "diff", "HEAD", "--fail-on", "weaker").status == 1
    assert "No acceptance has run out" in accept(tmp_path, "--renew")
    assert "2027-01-25 is more than 30 days away" in accept(tmp_path, "--renew", "intake.*")


def test_renew_can_be_narrowed_to_keys_and_given_a_new_reason(tmp_path):
    project(
        tmp_path, "    accepted:\n" + accepted("data.*", "2026-01-01") + accepted("intake.*", "2026-01-01")
    )
    assert 'Its reason was: "Old."' in accept(tmp_path, "--renew", "data.*", *WHY)
    assert [each["by"] for each in in_main(tmp_path).values()] == ["Bo", "Ann"]


def test_renew_never_shortens_one_or_revives_an_invalid_one(tmp_path):
    written = accepted("data.*", "2027-01-20") + accepted("stale-review", "2026-01-01")
    before = snapshot(project(tmp_path, f"    accepted:\n{written}"))
    said = posture(tmp_path, "accept", "--renew", "--by", "Bo", "--until", "5d").stdout
    assert "already runs until 2027-01-20" in said
    assert "it is not valid" in said
    assert snapshot(tmp_path) == before


def test_it_passes_on_what_check_will_say_of_the_date(tmp_path):
    result = posture(project(tmp_path), "accept", "data.*", *WHY, "--by", "Bo", "--until", "2030-01-01")
    assert "past the review period" in result.stdout


@pytest.mark.parametrize("args", [("intake.*", *WHY), ("intake.*", "--shared", *WHY), ("--renew",)])
def test_a_dry_run_writes_nothing(tmp_path, args):
    before = snapshot(project(tmp_path, "    accepted:\n" + accepted("data.*", "2026-01-01")))
    assert "would write" in accept(tmp_path, *args, "--dry-run")
    assert snapshot(tmp_path) == before


ALIASED = "    accepted:\n      data.*: &a {reason: R., by: A, until: 2026-01-01, basis: temporary}\n"


@pytest.mark.parametrize(
    ("more", "args", "message"),
    [
        ("", WHY, "nothing is named"),
        ("", ["data.*"], "needs a reason"),
        ("", ["data.*", "--reason", " "], "needs a reason"),
        ("", ["resources.cup", *WHY], "did you mean `resources.cpu`?"),
        ("", ["contradicted-control", *WHY], "cannot be accepted"),
        ("", ["no-boundary", *WHY], "there is no gap"),
        ("", ["CVE-2026-1", *WHY], "there is no gap"),
        ("", ["data.*", "--in", "bxo", *WHY], "did you mean `box`?"),
        ("", ["data.*", "--basis", "unlikely", *WHY], "rests on `unlikely`"),
        ("", ["data.*", "--shared", "--in", "box/main", *WHY], "whole surfaces"),
        ("", ["data.*", "--reason", "Zo\udceb"], "is not UTF-8"),
        ("", ["--renew", "data.*"], "there is no acceptance"),
        ("", ["--renew", *WHY], "name the keys"),
        (SECOND, ["data.*", *WHY], "box/main and box/second"),
        ("  second: [\n", ["data.*", *WHY], "cannot be read"),
        (f"{ALIASED}      intake.*: *a\n", ["--renew"], "it is an alias"),
        (f"{ALIASED}      intake.*: *a\n", ["--renew", "data.*"], "aliases elsewhere share it"),
        (f"{ALIASED}      intake.*: {{<<: *a}}\n", ["--renew"], "`<<` merges"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(tmp_path, more, args, message):
    before = snapshot(project(tmp_path, more))
    result = posture(tmp_path, "accept", *args, *WHO)
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr
    assert snapshot(tmp_path) == before


def test_a_third_party_can_accept_nothing(tmp_path):
    edit(project(tmp_path) / "specs/box.yaml", "operator", "third-party")
    assert "third party" in posture(tmp_path, "accept", "data.*", *WHY, *WHO).stderr


@pytest.mark.parametrize("seed", range(20))
def test_a_renewal_changes_no_byte_but_the_date_and_the_owner(tmp_path, seed):
    pick = random.Random(seed).choice
    old = new = spec_with("") + "    accepted:  # été\n"
    for key in ("data.*", "intake.*", "network.*"):
        quote, gap, date = (
            pick(["", "'", '"']),
            pick([" ", "   "]),
            pick(["2026-02-03", "2026/2/3", "2027-06-01"]),
        )
        fields = [
            "reason: Since 2026-02-03 日本",
            f"by:{gap}{quote}%s{quote}",
            f"until:{gap}{quote}%s{quote}",
        ]
        fields.append("basis: temporary")
        block = "".join(f"\n         {each}{pick(['', '  # by Ann'])}" for each in fields)
        entry = f"      {key}:{pick([block, ' {' + ', '.join(fields) + ' }'])}\n{pick(['', '# c', '  '])}\n"
        old += entry % ("Ann", date)
        new += entry % (("Ann", date) if date == "2027-06-01" else ("Bo", "2027-03-25"))
    codec, end = pick(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]), pick(["\n", "\r\n"])
    write_files(tmp_path, {"specs/box.yaml": old.replace("\n", end).encode(codec), "compose.yaml": BOX})
    accept(tmp_path, "--renew")
    assert (tmp_path / "specs/box.yaml").read_bytes() == new.replace("\n", end).encode(codec)
