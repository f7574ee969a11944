import subprocess
import sys

import pytest

from tests.advisories.support import PURL, entry, load, outcome, read, record, span

ALWAYS = span("introduced 0")


@pytest.mark.parametrize(
    ("package", "purl"),
    [
        ({"purl": "pkg:github/acme/jail"}, "PKG:GitHub/Acme/Jail@1.0.0?arch=x86_64#src"),
        ({"purl": "pkg:deb/debian/jail?arch=source"}, "pkg:deb/debian/jail?arch=amd64"),
        ({"ecosystem": "npm", "name": "@php-wasm/node"}, "pkg:npm/%40php-wasm/node"),
        ({"ecosystem": "npm", "name": "@php-wasm/node"}, "pkg:npm/@php-wasm/node"),
        ({"ecosystem": "PyPI", "name": "py-jail-core"}, "pkg:pypi/Py_Jail.core"),
        ({"ecosystem": "crates.io", "name": "wasmtime"}, "pkg:cargo/wasmtime"),
        ({"ecosystem": "Maven", "name": "org.acme:jail"}, "pkg:maven/org.acme/jail"),
        ({"ecosystem": "Debian:12", "name": "jail"}, "pkg:deb/debian/jail"),
        ({"ecosystem": "Go", "name": "github.com/Acme/jail/v2"}, "pkg:golang/github.com/acme/jail/v2"),
        ({"ecosystem": "Go", "name": "github.com/Acme/jail/v2"}, "pkg:github/acme/jail"),
        ({"ecosystem": "GIT", "name": "https://github.com/acme/jail.git"}, "pkg:github/acme/jail"),
        ({"ecosystem": "Linux", "name": "Kernel"}, "pkg:generic/linux"),
    ],
)
def test_ways_to_name_one_package(tmp_path, package, purl):
    assert outcome(tmp_path, entry(ALWAYS, package=package), "1.0.0", purl) == "affected"


@pytest.mark.parametrize("purl", ["pkg:pypi/jail", "pkg:npm/jailer", "pkg:npm/%40acme/jail", "jail"])
def test_another_package_is_not_known(tmp_path, purl):
    advisories = load(tmp_path, record(), purl=purl)
    assert (advisories.count, advisories.knows(purl), advisories.matches(purl, "1.0.0")) == (1, False, [])


def test_a_package_is_known_at_a_version_that_is_fixed(tmp_path):
    advisories = load(tmp_path, record())
    assert (advisories.knows(PURL), advisories.matches(PURL, "2.0.0")) == (True, [])


def test_a_package_that_was_not_asked_for_has_no_answer(tmp_path):
    with pytest.raises(LookupError):
        load(tmp_path, record()).matches("pkg:npm/other", "1.0.0")


@pytest.mark.parametrize(
    ("qualifier", "fixed"),
    [
        ("?distro=debian-12", []),
        ("?distro=bookworm", []),
        ("?distro=debian-12.5", []),
        ("?distro=debian-13", [("1.4-1",)]),
        ("?distro=mystery", [("1.4-1",)]),
        ("", [("1.4-1",)]),
    ],
)
def test_distro_picks_the_release_and_without_it_every_release_counts(tmp_path, qualifier, fixed):
    releases = [
        entry(
            span("introduced 0", f"fixed {fix}", type="ECOSYSTEM"),
            package={"ecosystem": name, "name": "jail"},
        )
        for name, fix in [("Debian:12", "1.1-1+deb12u1"), ("Debian:13", "1.4-1")]
    ]
    purl = f"pkg:deb/debian/jail{qualifier}"
    matches = load(tmp_path, record(*releases), purl=purl).matches(purl, "1.1-1+deb12u1")
    assert [match.fixed for match in matches] == fixed
    assert all(match.reason.endswith("(Debian:13)") for match in matches)


def test_aliases_are_symmetric_and_transitive(tmp_path):
    elsewhere = entry(ALWAYS, package={"purl": "pkg:npm/other"})
    advisories = load(
        tmp_path,
        record(id="B-1", aliases=["C-1"]),
        record(id="A-1"),
        record(elsewhere, id="D-1", aliases=["A-1", "C-1"]),
        record(id="E-1", related=["A-1"], upstream=["C-1"]),
    )
    found = [(match.id, match.aliases, match.fixed) for match in advisories.matches(PURL, "1.0.0")]
    assert found == [("A-1", ("B-1", "C-1", "D-1"), ("2.0.0",)), ("E-1", (), ("2.0.0",))]


def test_among_aliases_affected_outweighs_unevaluated_which_outweighs_unaffected(tmp_path):
    advisories = load(tmp_path, record(entry(), id="A-1"), record(id="B-1", aliases=["A-1"]))
    assert [(match.id, match.outcome) for match in advisories.matches(PURL, "1.0.0")] == [("B-1", "affected")]
    assert [(match.id, match.outcome) for match in advisories.matches(PURL, "2.0.0")] == [
        ("A-1", "unevaluated")
    ]


def test_a_withdrawn_record_counts_for_nothing_and_takes_no_alias_with_it(tmp_path):
    withdrawn = record(id="A-1", aliases=["B-1"], withdrawn="2026-02-01T00:00:00Z")
    assert not load(tmp_path, withdrawn).knows(PURL)
    assert [match.id for match in load(tmp_path, withdrawn, record(id="B-1")).matches(PURL, "1.0.0")] == [
        "B-1"
    ]


def test_a_withdrawal_in_the_future_has_not_happened(tmp_path):
    assert load(tmp_path, record(withdrawn="2027-01-01T00:00:00Z")).matches(PURL, "1.0.0")


@pytest.mark.parametrize("step", [1, -1])
def test_the_newest_copy_of_a_record_wins(tmp_path, step):
    def hit(*copies):
        return bool(load(tmp_path, *copies[::step]).matches(PURL, "1.0.0"))

    later, withdrawn = "2026-03-01T00:00:00.123456789Z", "2026-01-01T00:00:00Z"
    assert not hit(record(), record(entry(span("introduced 1.5.0")), modified=later))
    assert not hit(record(), {"id": "TEST-1", "modified": later, "withdrawn": withdrawn})
    assert hit(record(withdrawn=withdrawn), record(modified=later))


def test_no_paths_are_no_data(tmp_path):
    advisories = read(tmp_path)
    assert (advisories.count, advisories.knows(PURL), advisories.matches(PURL, "1.0.0")) == (0, False, [])


def test_importing_loads_no_heavy_library():
    code = (
        "import sys, posture.advisories.matching, posture.citations.record;"
        "print(sorted({'pydantic', 'posture.spec.model', 'univers', 'packageurl'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
