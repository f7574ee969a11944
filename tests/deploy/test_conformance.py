import json
from pathlib import Path

import pytest

from posture.deploy.compare.gains import gains
from tests.deploy.support import named, outcomes, read
from tests.support import from_yaml

TABLE = from_yaml((Path(__file__).parent / "conformance.yaml").read_text(encoding="utf-8"))
READERS = {"docker": "command", "bwrap": "command"}


def with_capability(name):
    return {
        "compose": f"cap_add: [{name}]",
        "docker": f"--cap-add {name}",
        "kubernetes": {"drop: [ALL]": f"drop: [ALL], add: [{name}]"},
        "oci": {"bounding: [], ambient: []": f"bounding: [CAP_{name}], ambient: [CAP_{name}]"},
        "nsjail": f'cap: "CAP_{name}"',
        "bwrap": f"--cap-add CAP_{name}",
        "systemd": f"CapabilityBoundingSet=CAP_{name}\nAmbientCapabilities=CAP_{name}",
    }


def with_volume(volume, mount):
    return {
        "volumes: []": f"volumes: [{{name: v, {volume}}}]",
        "Mounts: []": f"Mounts: [{{name: v, {mount}}}]",
    }


def with_scratch(path):
    return {
        "compose": f"tmpfs: [{path}]",
        "docker": f"--tmpfs {path}",
        "kubernetes": with_volume("emptyDir: {}", f"mountPath: {path}"),
        "oci": f"{{destination: {path}, type: tmpfs}}",
        "nsjail": f'mount {{ dst: "{path}" fstype: "tmpfs" rw: true }}',
        "bwrap": f"--tmpfs {path}",
        "systemd": f"TemporaryFileSystem={path}",
    }


def with_bind(bind):
    source, target, mode = bind
    rw, ro = ("true", "false") if mode == "rw" else ("false", "true")
    return {
        "compose": f'volumes: ["{source}:{target}:{mode}"]',
        "docker": f"-v {source}:{target}:{mode}",
        "kubernetes": with_volume(f"hostPath: {{path: {source}}}", f"mountPath: {target}, readOnly: {ro}"),
        "oci": f"{{source: {source}, destination: {target}, type: bind, options: [{mode}]}}",
        "nsjail": f'mount {{ src: "{source}" dst: "{target}" is_bind: true rw: {rw} }}',
        "bwrap": f"--{'bind' if mode == 'rw' else 'ro-bind'} {source} {target}",
        "systemd": f"Bind{'' if mode == 'rw' else 'ReadOnly'}Paths={source}:{target}",
    }


def with_variable(variable):
    name, value = variable
    return {
        "compose": f'environment: ["{name}={value}"]',
        "docker": f"-e {name}={value}",
        "kubernetes": {"env: []": f'env: [{{name: {name}, value: "{value}"}}]'},
        "oci": {"env: []": f'env: ["{name}={value}"]'},
        "nsjail": f'envar: "{name}={value}"',
        "bwrap": f"--setenv {name} {value}",
        "systemd": f"Environment={name}={value}",
    }


SPELLERS = {
    "capability": with_capability,
    "scratch": with_scratch,
    "bind": with_bind,
    "variable": with_variable,
}


def spellings(row):
    for key, speller in SPELLERS.items():
        if key in row:
            return speller(row[key])
    return {format: row[format] for format in TABLE["bases"] if format in row}


def report_of(format, spelling=""):
    text = TABLE["bases"][format]
    for old, new in spelling.items() if isinstance(spelling, dict) else [("@@", spelling)]:
        assert old in text
        text = text.replace(old, new, 1)
    text = text.replace("@@", "")
    if format == "oci":
        text = json.dumps(from_yaml(text), indent=1)
    return read(READERS.get(format, format), text=text, target="box" if format == "compose" else None)


@pytest.mark.parametrize("format", TABLE["bases"])
def test_a_plainly_hardened_file_is_confirmed(format):
    found = outcomes(report_of(format))
    walls = (
        "capabilities no-escalation host-paths socket read-only-base egress no-metadata ingress-restricted"
    )
    process = "" if format == "bwrap" else "non-root host-interface memory cpu"
    assert [control for control in named(f"{walls} {process}") if found[control] != "holds"] == []


@pytest.mark.parametrize(
    ("name", "format"),
    [(name, format) for name, row in TABLE["weakenings"].items() for format in spellings(row)],
)
def test_a_weakening_has_one_result(name, format):
    row = TABLE["weakenings"][name]
    exception = row.get("except", {}).get(format)
    assert exception is None or exception["why"]
    result = {**row, **(exception or {})}
    before, after = report_of(format), report_of(format, spellings(row)[format])

    expected = outcomes(before)
    expected |= {
        each: "cannot-tell" for each in named(result.get("unconfirms", "")) if expected[each] == "holds"
    }
    expected |= dict.fromkeys(named(result.get("contradicts", "")), "contradicted")
    assert outcomes(after) == expected
    assert bool(after.opening) == result.get("opens", False)
    assert result.get("gains", True) in (None, bool(gains(before, after)))
