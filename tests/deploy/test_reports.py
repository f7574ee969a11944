"""What is true of every format."""

import json
from itertools import product

import pytest
import yaml

from posture.deploy import controls
from posture.deploy.config import read_config
from posture.findings import InputError
from tests.deploy.support import FILE_FORMATS, NAMES, MemoryFiles, fixture, named, outcomes, read
from tests.support import REPOSITORY

SANDBOX = (
    "non-root capabilities no-escalation host-interface host-paths socket read-only-base egress memory cpu"
)
BASELINES = {
    "compose": (f"{SANDBOX} sharing other-network processes pinned-components", ""),
    "kubernetes": (
        f"{SANDBOX} sharing no-metadata dns-restricted ingress-restricted deadline pinned-components",
        "",
    ),
    "systemd": (f"{SANDBOX} other-network processes deadline", "sharing"),
    "github-actions": (
        "deadline pinned-components",
        "capabilities no-escalation read-only-base egress dns-restricted",
    ),
    "nsjail": (f"{SANDBOX} sharing other-network processes deadline", ""),
    "oci": (f"{SANDBOX} sharing other-network processes", ""),
    "firecracker": ("host-paths socket read-only-base network memory cpu", ""),
    "web": ("separate-origin", ""),
    "opaque": ("", ""),
}
BASELINES |= dict.fromkeys(("command", "devcontainer", "docker-inspect"), BASELINES["compose"])
# `opaque` takes any file, and every character in it counts.
PARSED = [format for format in FILE_FORMATS if format != "opaque"]
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no last newline": str.rstrip,
    "blank lines": lambda text: text.replace("\n", "\n\n"),
}
SECRET = "hunter2"


@pytest.mark.parametrize("format", FILE_FORMATS)
def test_the_hardened_fixture(format):
    holds, contradicted = BASELINES[format]
    expected = dict.fromkeys(controls.ALL, "cannot-tell") | dict.fromkeys(named(holds), "holds")
    report = read(format)
    assert outcomes(report) == expected | dict.fromkeys(named(contradicted), "contradicted")
    assert (report.opening, report.paths) == (None, (NAMES[format],))


def test_the_table_names_real_controls():
    checklist = (REPOSITORY / "posture/spec/layered-defense-1.yaml").read_text(encoding="utf-8")
    assert set(controls.ALL) <= set(yaml.safe_load(checklist)["controls"])


@pytest.mark.parametrize(
    ("format", "saved"),
    [each for each in product(FILE_FORMATS, SAVED_AS) if each != ("opaque", "blank lines")],
)
def test_how_a_file_is_saved_changes_nothing(format, saved):
    # A blank line would end a continued line.
    text = fixture(format).replace("\\\n", "") if saved == "blank lines" else fixture(format)
    clean, other = read(format), read(format, text=SAVED_AS[saved](text))
    assert (outcomes(other), other.digest) == (outcomes(clean), clean.digest)


@pytest.mark.parametrize("format", PARSED)
def test_the_digest_ignores_layout_and_order(format):
    text = fixture(format)
    if format in ("oci", "firecracker", "docker-inspect"):
        text = json.dumps(json.loads(text), sort_keys=True)
    elif format == "devcontainer":
        text = "// Another comment\n" + text.replace(": ", " :\n")
    elif format == "command":
        text = text.replace("\\\n", "").replace("none", "'none'").replace("# before", "# Another comment")
    elif format == "web":
        text = text.replace('sandbox="allow-scripts"', "").replace("<iframe", "<IFRAME sandbox=allow-scripts")
    elif format == "systemd":
        head, _, service = text.partition("[Service]\n")
        text = "[Service]\n" + "\n".join(sorted(service.replace("=", " = ").splitlines())) + f"\n{head}"
    elif format == "nsjail":
        text = "\n".join(sorted(text.replace("mount {", "mount: <").replace("true }", "true >").splitlines()))
    else:
        text = yaml.safe_dump_all(yaml.safe_load_all(text.replace("on: pull", '"on": pull'))) + "---\n"
    assert read(format, text=text).digest == read(format).digest


@pytest.mark.parametrize(
    ("format", "edits", "files", "changes"),
    [
        ("compose", {"# service": "command: other"}, {}, True),
        ("compose", {"# top": "  other: {image: a}"}, {}, False),
        ("compose", {}, {"compose.override.yaml": "services: {worker: {cpus: 2}}"}, True),
        ("kubernetes", {"# policy": "ingress: [{}]"}, {}, True),
        ("kubernetes", {"# top": "---\n{kind: ConfigMap, data: {a: b}}"}, {}, False),
        ("systemd", {}, {"service.d/a.conf": "[Service]\nNice=5"}, True),
        ("github-actions", {"contents: read": "issues: read"}, {}, True),
        ("nsjail", {"30": "31"}, {}, True),
        ("oci", {'["run"]': '["walk"]'}, {}, True),
        ("firecracker", {"vmlinux": "other"}, {}, True),
    ],
)
def test_the_digest_follows_what_configures_the_target(format, edits, files, changes):
    assert (read(format, edits, files=files).digest != read(format).digest) == changes


def test_the_digest_follows_given_variables_but_not_an_untracked_dotenv():
    def digest(**options):
        return read("compose", {"# service": "hostname: ${A}"}, **options).digest

    assert digest(variables={"A": "1"}) != digest(variables={"A": "2"})
    assert digest(files={".env": "A=1"}) == digest()


@pytest.mark.parametrize(
    ("format", "edits"),
    [
        (
            "compose",
            {
                '"1000:1000"': "$S",
                "[/scratch]": '["/$S:/a", "./$S:/b:ro"]',
                "example.org": "$S",
                "@sha256": "",
            },
        ),
        (
            "compose",
            {
                "none": "$S",
                "[ALL]": "[$S]",
                'true"]': 'true", "$S"]',
                "# service": f"environment: {{DOCKER_HOST: {SECRET}}}",
            },
        ),
        ("compose", {"network_mode: none": "networks: [$S]\n    cap_add: [$S]", "[/scratch]": "[$S:/a]"}),
        ("kubernetes", {"emptyDir: {}": "hostPath: {path: /$S}", "RuntimeDefault": "$S", "[ALL]": "[$S]"}),
        (
            "systemd",
            {"4000": "@S@", "# service": "BindPaths=/@S@\nReadWritePaths=/usr/@S@\nAmbientCapabilities=@S@"},
        ),
        (
            "github-actions",
            {"# job": f"container: {{image: a, options: '-e A={SECRET} {SECRET} --user ${{{{ S }}}}'}}"},
        ),
        ("nsjail", {"# top": f'envar: "A={SECRET}" mount {{ prefix_src_env: "S" dst: "/a" is_bind: true }}'}),
    ],
)
def test_reasons_never_quote_variables_or_the_environment(format, edits):
    for options in ({"variables": {"S": SECRET}}, {"files": {".env": f"S={SECRET}"}}):
        reasons = [verdict.reason for verdict in read(format, edits, **options).verdicts.values()]
        assert SECRET not in " ".join(reasons).lower()


def test_an_overridden_control_can_be_contradicted_but_never_holds():
    found = outcomes(read("compose", {"cpus: 1": ""}, overridden=[controls.CPU, controls.MEMORY]))
    assert (found[controls.CPU], found[controls.MEMORY]) == ("contradicted", "cannot-tell")


@pytest.mark.parametrize("format", PARSED)
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\n<<<<<<< HEAD\n", "merge-conflict"),
        ("# café".encode("latin-1"), "legacy encoding"),
        ("#" * (5 << 20), "larger than"),
    ],
    ids=["conflict", "latin-1", "huge"],
)
def test_unreadable_files(format, content, message):
    with pytest.raises(InputError, match=message):
        read(format, text=content)


@pytest.mark.parametrize("format", [format for format in PARSED if format != "nsjail"])
def test_an_empty_file_is_refused_where_it_means_nothing(format):
    with pytest.raises(InputError, match="empty"):
        read(format, text="")


@pytest.mark.parametrize("format", PARSED)
@pytest.mark.parametrize("other", FILE_FORMATS)
def test_a_file_of_another_format_is_refused(format, other):
    if format != other:
        with pytest.raises(InputError):
            read(format, text=fixture(other))


@pytest.mark.parametrize(
    ("format", "target", "meant"),
    [
        ("compose", "wroker", "worker"),
        ("kubernetes", "Pod/run/cod", "Pod/run/code"),
        ("oci", "vm", "process"),
    ],
)
def test_a_missing_target_gets_the_nearest(format, target, meant):
    with pytest.raises(InputError, match="has no target") as raised:
        read(format, target=target)
    assert f"`{meant}`" in raised.value.help


@pytest.mark.parametrize(
    ("format", "edits", "what"),
    [
        ("compose", {"[ALL]": str(["A"] * 5001)}, "items in one list"),
        ("compose", {"[/scratch]": str([f"/a:/{n}" for n in range(257)])}, "host paths"),
        ("kubernetes", {"# pod": f"initContainers: {[{'name': 'a'}] * 64}"}, "containers"),
        ("kubernetes", {"# top": "---\n{kind: Secret, metadata: {name: a}}\n" * 17}, "copies"),
        ("systemd", {"# service": "BindPaths=" + "/a " * 100_000}, "characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(format, edits, what):
    with pytest.raises(InputError, match=f"more than [0-9,]+ {what}"):
        read(format, edits)


def test_several_targets_need_a_choice():
    with pytest.raises(InputError, match="2 targets") as raised:
        read_config(MemoryFiles({"a": "services: {one: {}, two: {}}"}), "compose", ["a"])
    assert "`one` or `two`" in raised.value.help


@pytest.mark.parametrize("format", NAMES)
def test_utf_16_is_read_only_where_the_formats_own_tool_reads_it(format):
    saved = fixture(format).encode("utf-16")
    if format in ("compose", "kubernetes", "github-actions", "docker-inspect", "web", "opaque"):
        assert outcomes(read(format, text=saved)) == outcomes(read(format))
    else:
        with pytest.raises(InputError, match="not valid UTF-8"):
            read(format, text=saved)
