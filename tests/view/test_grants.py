"""What pages say of grants: nothing without `publish`, and never what reads safer than the files."""

import json

import pytest

from tests.publish.support import TROUBLESOME, everything_published, page_of, rendered, view_of
from tests.specs import write_project
from tests.support import TODAY, commit_all, run_posture, to_yaml

UNIT = """
[Service]
ExecStart=/bin/x
Environment=ZZ_API_KEY=hunter
IPAddressDeny=any
IPAddressAllow=10.43.0.0/16
"""
NAMED = {"network.no-internal-reach": "10.43", "data.no-ambient-secrets": "ZZ_API_KEY"}


def project(folder, text, controls=None, path="c.yaml", **config):
    box = {"kind": "container", "name": "Box", "config": {"format": "compose", "files": [path], **config}}
    worker = {"name": "Worker", "execution": "runs", "boundaries": {"box": box}, "controls": controls or {}}
    return write_project(folder, {"specs/demo.yaml": to_yaml({"environments": {"w": worker}}), path: text})


def unit(folder, controls, **config):
    return project(folder, UNIT, controls, "a.service", format="systemd", **config)


def service(folder, controls=None, *, overridden=(), **keys):
    text = json.dumps({"services": {"a": {"image": "a", **keys}}})
    return project(folder, text, controls, publish=True, overridden=list(overridden))


def worker_of(folder):
    return view_of(folder, draft=True).surfaces["demo"].environments["w"]


def values(folder, kind):
    return [each.value for each in worker_of(folder).boundaries[0].grants if each.kind == kind]


def text_of(folder, path="surfaces/demo.md"):
    return page_of(folder, path, draft=True).text


def published(folder):
    return " ".join(everything_published(folder, draft=True).values())


@pytest.mark.parametrize("status", ["unknown", "absent", "enforced"])
@pytest.mark.parametrize("publish", [False, True])
def test_a_reason_names_a_secret_or_a_destination_only_with_publish(tmp_path, status, publish):
    unit(tmp_path, {control: {"status": status} for control in NAMED}, publish=publish)
    for control, name in NAMED.items():
        (contradiction,) = worker_of(tmp_path).controls[control].contradictions
        assert (name in contradiction.reason) == (name in published(tmp_path)) == publish


@pytest.mark.parametrize(
    ("withheld", "public"),
    [
        ("network.egress-default-deny", "network.no-internal-reach"),
        ("data.scoped-credentials", "data.no-ambient-secrets"),
    ],
)
@pytest.mark.parametrize("status", ["absent", "enforced"])
def test_a_neighbouring_answer_does_not_name_a_withheld_grant(tmp_path, withheld, public, status):
    unit(
        tmp_path,
        {withheld: {"status": "unknown", "withheld": True}, public: {"status": status}},
        publish=True,
    )
    assert worker_of(tmp_path).controls[public].contradictions
    assert NAMED[public] not in published(tmp_path)
    for format in ("sarif", "github"):
        result = run_posture("check", "--format", format, "--notes", "--today", TODAY, cwd=tmp_path)
        assert result.status == 1
        assert NAMED[public] not in result.stdout


def test_grants_that_restate_a_default_are_left_out(tmp_path):
    listed = values(unit(tmp_path, {}, publish=True), "privilege")
    assert "the host's namespace: network" in listed
    assert not [each for each in listed if "PrivateUsers" in each]


def test_words_that_stand_in_for_a_missing_how_are_not_the_config_s(tmp_path):
    service(tmp_path, {"filesystem.read-only-base": {"status": "absent"}}, read_only=True)
    assert not worker_of(tmp_path).controls["filesystem.read-only-base"].how_from_config


def test_a_privileged_container_is_not_listed_with_a_filter_or_a_few_capabilities(tmp_path):
    service(tmp_path, privileged=True, cap_drop=["ALL"])
    listed = [values(tmp_path, kind) for kind in ("capability", "device", "syscall")]
    assert listed == [["all capabilities"], ["all devices"], ["all system calls"]]

    hidden = {"privilege.no-host-sharing": {"status": "unknown", "withheld": True}}
    service(tmp_path, hidden, privileged=True, cap_drop=["ALL"])
    assert [values(tmp_path, kind) for kind in ("capability", "device", "syscall")] == [[], [], []]
    assert "Capabilities none" not in text_of(tmp_path)


def test_a_row_says_none_only_if_the_files_confirm_it_and_no_answer_on_it_is_withheld(tmp_path):
    assert "Network destinations none" in text_of(service(tmp_path, network_mode="none"))
    hidden = {"network.dns-restricted": {"status": "unknown", "withheld": True}}
    assert "Network destinations" not in text_of(service(tmp_path, hidden, network_mode="none"))
    text = text_of(service(tmp_path, network_mode="none", overridden=["network.egress-default-deny"]))
    assert "Network destinations none" not in text
    assert "Network destinations Nothing is listed, but the files do not rule out everything." in text


@pytest.mark.parametrize(
    "keys",
    [
        {"privileged": "${MODE}"},
        {"volumes": ["${SOURCE}:/in"]},
        {"novelty": True},
        {"overridden": ["privilege.no-host-sharing"]},
    ],
)
def test_a_boundary_that_the_files_may_leave_open_is_marked_wherever_it_is_named(tmp_path, keys):
    assert "in doubt, as" not in published(service(tmp_path))
    service(tmp_path, **keys)
    for path in ("surfaces/demo.md", "overview.md"):
        assert "in doubt, as" in text_of(tmp_path, path)
    service(tmp_path, {"privilege.no-host-sharing": {"status": "unknown", "withheld": True}}, **keys)
    assert "in doubt, as" in published(tmp_path)


def test_text_stays_text_in_grants_tests_and_history(tmp_path):
    def pages(folder, text):
        (folder / "specs").mkdir(parents=True)
        (folder / "posture.yaml").write_text("format: 1\nhistory: true\n")
        answer = {"intake.screening": {"status": "enforced", "how": "So.", "evidence": ["own"]}}
        evidence = {"evidence": {"own": {"kind": "test", "name": text, "classname": text, "says": "So."}}}
        # A grant's text is cut short, so each part of the text gets a mount of its own.
        for parts in ([], [text[start : start + 90] for start in (0, 60, 120)]):
            volumes = [
                {"type": "bind", "source": f"/{n}{each}", "target": f"/{n}"} for n, each in enumerate(parts)
            ]
            with (service(folder, answer, volumes=volumes) / "specs/demo.yaml").open("a") as spec:
                spec.write(to_yaml(evidence))
            commit_all(folder)
        run_posture("export", "markdown", "--draft", "--today", TODAY, "--out", "out", cwd=folder)
        return [
            rendered((folder / "out" / name).read_text("utf-8"))
            for name in ("surfaces/demo.md", "history.md")
        ]

    for troubled, plain in zip(
        pages(tmp_path / "a", TROUBLESOME), pages(tmp_path / "b", "Word"), strict=True
    ):
        assert "<script>window.injected=1</script>" in troubled.text
        assert [(tag, sorted(keys)) for tag, keys in troubled.elements] == [
            (tag, sorted(keys)) for tag, keys in plain.elements
        ]


@pytest.mark.parametrize("control", ["privilege.capabilities", "filesystem.host-paths", "resources.cpu"])
def test_withholding_an_answer_hides_no_warning(tmp_path, control):
    def warnings(is_withheld):
        controls = {control: {"status": "unknown", "withheld": is_withheld}}
        (box,) = worker_of(service(tmp_path, controls, volumes=["${DATA}:/data"], novel=1)).boundaries
        return box.may_be_open, box.grants_unsettled, box.unread_settings

    assert warnings(True) == warnings(False)
    assert all(warnings(True))


@pytest.mark.parametrize(
    ("withheld", "setting", "word"),
    [
        ("privilege.no-host-sharing", {"privileged": True}, "privileged"),
        ("privilege.capabilities", {"privileged": True}, "privileged"),
        ("privilege.no-host-sharing", {"network_mode": "host"}, "host's network"),
        ("filesystem.no-control-socket", {"volumes": ["/run/docker.sock:/d"]}, "docker.sock"),
        ("network.egress-default-deny", {"network_mode": "none"}, "network"),
    ],
)
def test_no_reason_beside_a_public_answer_spells_out_a_withheld_one(tmp_path, withheld, setting, word):
    def reasons(is_withheld):
        controls = {f"{layer}.*": "unknown" for layer in ("boundary", "privilege", "filesystem", "network")}
        controls |= {name: {"status": "enforced"} for name in ("network.no-metadata", "resources.cpu")}
        controls[withheld] = {"status": "unknown", "withheld": is_withheld}
        text = to_yaml({"services": {"a": {"image": "a", **setting}}})
        answers = worker_of(project(tmp_path, text, controls, publish=True)).controls
        return {
            name: [each.reason for each in (*answer.confirmations, *answer.contradictions)]
            for name, answer in answers.items()
            if name != withheld
        }

    plain, careful = reasons(False), reasons(True)
    assert word in str([*plain.values()])
    assert word not in str([*careful.values()])
    assert list(map(len, careful.values())) == list(map(len, plain.values()))
    assert careful["resources.cpu"] == plain["resources.cpu"] != []
