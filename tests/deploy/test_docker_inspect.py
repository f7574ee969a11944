import json
import subprocess

import pytest

from posture.deploy import controls
from posture.deploy.compare.gains import gains
from posture.deploy.readers.docker_inspect.table import HOST_CONFIG
from posture.findings import InputError
from tests.deploy.support import EVERYTHING, assert_changes, case, fixture, gained, given, outcomes, read
from tests.support import fences_tested_by, require, run_posture, write_files

SECRET = "hunter2"
PATH = {"no": "host-paths", "unsure": "other-network"}
OPEN = {"no": "egress no-internal-reach no-metadata dns-restricted", "unsure": "ingress-restricted"}
BRIDGE = {'"NetworkMode": "none"': '"NetworkMode": "default"', '"none": {': '"bridge": {'}
NNP = '"no-new-privileges"'


def host(text):
    return {'"AutoRemove": true': text}


def made(**mount):
    return {'"Mounts": []': f'"Mounts": [{json.dumps(mount)}]'}


CASES = [
    case("privileged", {'"Privileged": false': '"Privileged": true'}, no="privileged"),
    case("no user means root", {'"User": "1000"': '"User": ""'}, no="non-root"),
    case("a user that was cut out", {'"User": "1000",': ""}, unsure="non-root"),
    case("a field that was cut out", {'"Privileged": false,': ""}, unsure=EVERYTHING),
    case("an unknown field", host('"Sandbox": "off"'), unsure=EVERYTHING),
    case("an unknown field that is not set", host('"Sandbox": ""')),
    case("a field in another case", host('"privileged": true'), unsure=EVERYTHING),
    case("the default network", BRIDGE, **OPEN),
    case("a network connected later", {'"none": {': '"bridge": {'}, **OPEN),
    case(
        "a port",
        BRIDGE | {'"PortBindings": {}': '"PortBindings": {"80/tcp": [{"HostIp": ""}]}'},
        no="network",
    ),
    case("a bind", {'"Binds": null': '"Binds": ["/srv:/a"]'}, **PATH),
    case("a mount", host('"Mounts": [{"Type": "bind", "Source": "/srv", "Target": "/a"}]'), **PATH),
    case(
        "a mount that only the engine lists",
        made(Type="bind", Source="/srv", Destination="/a", RW=True),
        **PATH,
    ),
    case("the image's volume", made(Type="volume", Name="0" * 64, Destination="/a", Driver="local", RW=True)),
    case(
        "a named volume",
        made(Type="volume", Name="a", Destination="/a"),
        unsure="host-paths socket other-network",
    ),
    case("no limit", {'"PidsLimit": 64': '"PidsLimit": null'}, no="processes"),
    case("unlimited swap", {"536870912": "-1"}, unsure="memory"),
    case("unmasked paths", {'"/proc/kcore",': ""}, unsure="host-paths"),
    case(
        "a seccomp profile in the dump",
        {NNP: f"{NNP}, " + json.dumps('seccomp={"defaultAction": "SCMP_ACT_ALLOW"}')},
        no="host-interface",
    ),
    case(
        "AppArmor", {'"AppArmorProfile": ""': '"AppArmorProfile": "docker-default"'}, holds="mandatory-access"
    ),
    case("no AppArmor", {'"AppArmorProfile": ""': '"AppArmorProfile": "unconfined"'}, no="mandatory-access"),
    case("a GPU", {'"DeviceRequests": null': '"DeviceRequests": [{"Count": -1}]'}, unsure="sharing"),
]
WEAKENINGS = [
    {'"Privileged": false': '"Privileged": true'},
    {'"User": "1000"': '"User": ""'},
    {'"ReadonlyRootfs": true': '"ReadonlyRootfs": false'},
    {'"CapAdd": null': '"CapAdd": ["BPF"]'},
    {'"NetworkMode": "none"': '"NetworkMode": "host"'},
    {'"Binds": null': '"Binds": ["/run:/a"]'},
    {'"Memory": 268435456': '"Memory": 0'},
    {NNP: '"seccomp=unconfined"'},
]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("docker-inspect", edits, **expected)


def test_a_new_run_of_the_same_container_changes_nothing():
    edits = {'"1f1f': '"3a3a', "4242": "7", "2026-12-01": "2026-12-02", "/usr/bin": "/bin", '"/box"': '"/b"'}
    assert gained("docker-inspect", edits) == []
    assert read("docker-inspect", edits).digest == read("docker-inspect").digest


def test_a_list_or_one_container_on_each_line():
    box = json.loads(fixture("docker-inspect"))[0]
    dumps = [box | {"Name": "/other", "Config": {"User": ""}}, {"Driver": "bridge"}, box]
    for text in (json.dumps(dumps), "\n".join(map(json.dumps, dumps))):
        assert outcomes(read("docker-inspect", text=text, target="/box")) == outcomes(read("docker-inspect"))
        assert ("user", "root") in given(read("docker-inspect", text=text, target="other"))


def with_secrets():
    box = json.loads(fixture("docker-inspect"))[0]
    box["Args"] = box["Config"]["Cmd"] = [f"--password={SECRET}"]
    box["Config"] |= {"Env": [f"API_KEY={SECRET}", f"DOCKER_HOST=ssh://{SECRET}"], "Labels": {"User": SECRET}}
    box["Config"] |= {"Healthcheck": {"Test": [SECRET]}, "CreateCommand": [SECRET], "Entrypoint": [SECRET]}
    box["State"]["Health"] = {"Log": [SECRET]}
    box["HostConfig"] |= {
        "Privileged": True,
        "NetworkMode": "bridge",
        "LogConfig": {"Config": {"token": SECRET}},
    }
    return [box]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "damage", [("", ""), ('"], ', '" '), (f'{SECRET}",', f'{SECRET}"'), ('"Cmd"', '"Env"')]
)
def test_no_secret_is_ever_shown(indent, damage, tmp_path):
    text = json.dumps(with_secrets(), indent=indent).replace(*damage)
    write_files(tmp_path, {"inspect.json": text})
    for options in ([], ["--format", "json"]):
        result = run_posture("inspect", "docker-inspect", "inspect.json", *options, cwd=tmp_path)
        assert "inspect.json" in result.stdout + result.stderr
        assert SECRET not in result.stdout + result.stderr


@pytest.mark.parametrize("indent", [None, 2])
def test_no_line_that_a_finding_can_quote_holds_a_secret(indent):
    report = read("docker-inspect", text=json.dumps(with_secrets(), indent=indent))
    assert ("secret", "variable API_KEY") in given(report)
    spans = [each.span for each in (*report.grants, *report.doubts, *report.verdicts.values())]
    assert not any(SECRET in span.source.line(span.line) for span in spans)
    assert ('"Privileged": true' in report.opening.span.source.text) == bool(indent)


def test_the_manuals_command_leaves_secrets_out(tmp_path):
    require("jq")
    whole = json.dumps(with_secrets())
    write_files(tmp_path, {"whole.json": whole})
    for fence in fences_tested_by(__file__):
        script = f"set -eo pipefail; docker() {{ cat whole.json; }}\n{fence}"
        subprocess.run([require("bash"), "-c", script], cwd=tmp_path, check=True)
    kept = (tmp_path / "inspect.json").read_text("utf-8")
    before, after = read("docker-inspect", text=whole), read("docker-inspect", text=kept)
    assert SECRET not in kept
    assert (given(after), outcomes(after)) == (given(before), outcomes(before))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]", "no container"),
        ('[{"Config": {}}]', "no container"),
        ('[{"HostConfig": 1}]', "must be a mapping"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=message):
        read("docker-inspect", text=text)


VALUES = {
    **dict.fromkeys(["Binds", "CapAdd", "DeviceCgroupRules", "Dns", "DnsOptions", "DnsSearch"], ("/a:/a",)),
    **dict.fromkeys(["GroupAdd", "Links", "MaskedPaths", "ReadonlyPaths", "SecurityOpt"], ("a",)),
    **dict.fromkeys(["CgroupMode", "CgroupnsMode", "IpcMode", "NetworkMode", "PidMode", "UTSMode"], "host"),
    **dict.fromkeys(["OomKillDisable", "Privileged", "PublishAllPorts", "ReadonlyRootfs"], True),
    "Annotations": {"a": "b"}, "Sysctls": {"a": "b"}, "StorageOpt": {"a": "b"}, "VolumesFrom": ["a"],
    "CapDrop": ["ALL"], "Cgroups": "disabled", "ExtraHosts": ["a:host-gateway"], "OomScoreAdj": -1,
    "PortBindings": {"80/tcp": []}, "Tmpfs": {"/a": "exec"}, "UsernsMode": "host", "MemorySwap": -1,
    "Mounts": [{"Type": "bind", "Source": "/a", "Target": "/a"}], "Devices": [{"PathOnHost": "/dev/kvm"}],
    "DeviceRequests": [{"Count": 1}], "Ulimits": [{"Name": "nofile", "Hard": 1}], "CpusetCpus": "0",
}  # fmt: skip
NEEDS = {"CpuPeriod": {"CpuQuota": 5000}, "VolumeDriver": {"Binds": ["a:/a"]}}


@pytest.mark.parametrize("key", HOST_CONFIG)
def test_a_field_is_inert_or_shows_in_diff(key):
    def report(fields):
        return read("docker-inspect", text=json.dumps({"HostConfig": {"Memory": 1 << 30, **fields}}))

    base = dict.fromkeys(["Privileged", "CapAdd", "SecurityOpt", "NetworkMode", "PidMode", "Devices"])
    base |= NEEDS.get(key, {})
    before, after = report(base), report(base | {key: VALUES.get(key, 50_000)})
    assert bool(gains(before, after) or gains(after, before)) == (HOST_CONFIG[key].role != "inert")


def test_a_real_dump_of_podman(tmp_path_factory):
    folder = tmp_path_factory.mktemp("p")
    podman = [require("podman"), f"--root={folder}/s", f"--runroot={folder}/r", "--storage-driver=vfs"]
    hardened = "--read-only --cap-drop=all --user=1000 --network=none --security-opt=no-new-privileges"
    for name, flags in (("tight", hardened), ("loose", "--cap-add=sys_admin -p 80:80 -v /run:/r -e TOKEN=a")):
        create = [
            "create",
            "--name",
            name,
            "--cgroups=disabled",
            *flags.split(),
            "--rootfs",
            str(folder),
            "sh",
        ]
        subprocess.run([*podman, *create], check=True, capture_output=True)
    dump = subprocess.run([*podman, "inspect", "tight", "loose"], check=True, capture_output=True).stdout
    subprocess.run([*podman, "rm", "tight", "loose"], check=True, capture_output=True)

    tight, loose = (read("docker-inspect", text=dump, target=name) for name in ("tight", "loose"))
    assert tight.unread == loose.unread == []
    for control in (controls.CAPABILITIES, controls.ESCALATION, controls.READ_ONLY, controls.EGRESS):
        assert (outcomes(tight)[control], outcomes(loose)[control]) == ("holds", "contradicted")
    wanted = {("capability", "SYS_ADMIN"), ("ingress", "anywhere, port 80/tcp"), ("secret", "variable TOKEN")}
    assert wanted <= given(loose)
    assert outcomes(loose)[controls.CONTROL_SOCKET] == "contradicted"
