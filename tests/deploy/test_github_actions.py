import pytest

from posture.deploy import controls
from posture.deploy.config import SeveralTargetsError, read_config
from tests.deploy.support import EVERYTHING, MemoryFiles, assert_changes, case, fixture, read

IMAGE = f"example.org/test@sha256:{'a' * 64}"
HOSTED = "capabilities no-escalation read-only-base egress dns-restricted"
HARDENED = "-u 1000 --cap-drop=ALL --read-only --security-opt no-new-privileges -m1g --cpus 1 --pids-limit 9"
HELD = "non-root capabilities no-escalation read-only-base memory cpu processes"
HEAD = {"{persist-": "{ref: '${{ github.event.pull_request.head.sha }}', persist-"}


def container(options):
    return {"# job": f"container:\n  image: {IMAGE}\n  options: {options}"}


def matrix(body):
    return {"ubuntu-latest": f"${{{{ matrix.os }}}}\n    strategy: {{matrix: {{{body}}}}}"}


CASES = [
    case("self-hosted", {"ubuntu-latest": "[self-hosted, ubuntu-latest]"}, unsure=f"{HOSTED} deadline"),
    case("an expression", {"ubuntu-latest": "${{ matrix.os }}"}, unsure=f"{HOSTED} deadline"),
    case(
        "a filled expression", {"ubuntu-latest": "${{ matrix.os }}"}, variables={"matrix.os": "ubuntu-24.04"}
    ),
    case("a firewall step", {"# steps": "- run: sudo nft -f rules"}, unsure="egress dns-restricted"),
    case("the default timeout", {"timeout-minutes: 10": ""}),
    case("an unknown timeout", {": 10": ": ${{ inputs.minutes }}"}, unsure="deadline"),
    case("a tag", {"# steps": "- uses: example/lint@v4"}, no="pinned-components"),
    case("a short commit", {"# steps": "- uses: example/lint@0123abc"}, no="pinned-components"),
    case("a local action", {"# steps": "- uses: ./"}, unsure="pinned-components"),
    case("a service's image", {"# job": "services: {db: {image: postgres}}"}, no="pinned-components"),
    case("a reusable workflow", text="jobs: {a: {uses: ./.github/workflows/b.yml}}", unsure=EVERYTHING),
    case("checkout keeps the token", {"{persist-credentials: false}": "{}"}, no="no-ambient-secrets"),
    case("a secret for every step", {"# top": "env: {KEY: '${{ secrets.KEY }}'}"}, no="no-ambient-secrets"),
    case("write-all", {"{contents: read}": "write-all"}, no="scoped-credentials"),
    case("the job's permissions win", {"{contents: read}": "write-all", "# job": "permissions: {}"}),
    case(
        "a container",
        {"# job": f"container: {IMAGE}"},
        no="socket host-paths",
        holds="deadline",
    ),
    case(
        "a container that may be none",
        {"# job": "container: ${{ matrix.image }}"},
        unsure="capabilities no-escalation read-only-base pinned-components",
    ),
    case(
        "hardened options",
        container(HARDENED),
        no="socket host-paths",
        unsure=HELD,
        holds="deadline",
    ),
    case(
        "--user root",
        container("--user root"),
        no="socket host-paths non-root",
        holds="deadline",
    ),
    case(
        "--privileged",
        container('--health-cmd "a b" --privileged'),
        no="socket host-paths privileged",
        holds="deadline",
    ),
    case(
        "single quotes group nothing",
        container("-e 'A=1 --privileged -e B=2'"),
        no="socket host-paths privileged",
        holds="deadline",
    ),
    case(
        "flags in a port",
        container(f"{HARDENED}\n  ports: ['80 --privileged']"),
        no="socket host-paths",
        unsure=f"{HELD} pinned-components",
    ),
    case(
        "inserted keys",
        container(HARDENED + "\n  ${{ insert }}: ${{ matrix.more }}"),
        no="socket host-paths",
        unsure=f"{HELD} deadline pinned-components",
    ),
    case(
        "the host's root, named last",
        container("--mount type=bind,target=/host,source=/"),
        no="socket host-paths",
        holds="deadline",
    ),
    case(
        "another image among a service's options",
        {"# job": f"services: {{db: {{image: '{IMAGE}', options: --entrypoint sh mysql:8}}}}"},
        unsure="deadline pinned-components",
    ),
    case("hosted runners in a matrix", matrix("os: [ubuntu-22.04, ubuntu-24.04]")),
    case("a test for a secret", {"# job": "env: {HAS_KEY: \"${{ secrets.KEY != '' }}\"}"}),
    case("a secret for one step", {"make test": "make ${{ secrets.KEY }}"}),
    case(
        "checkout keeps a personal token",
        {"{contents: read}": "{}", "persist-credentials: false": "token: '${{ secrets.PAT }}'"},
        no="no-ambient-secrets",
    ),
    case(
        "checkout keeps a token with no scope", {"{contents: read}": "{}", "persist-credentials: false": ""}
    ),
    case(
        "an expression for the volumes",
        container(f"{HARDENED}\n  volumes: ${{{{ matrix.volumes }}}}"),
        no="socket host-paths",
        unsure=HELD,
        holds="deadline",
    ),
    case(
        "a secret in the container",
        container("--init\n  env: {KEY: '${{ secrets.KEY }}'}"),
        no="socket host-paths no-ambient-secrets",
        holds="deadline",
    ),
    case(
        "an expression for the services", {"# job": "services: ${{ matrix.all }}"}, unsure="pinned-components"
    ),
    case("an expression for the inputs", {"{persist-credentials: false}": "${{ matrix.inputs }}"}),
    case("parallel steps", {"# steps": "- parallel: [{uses: example/lint@v4}]"}, no="pinned-components"),
    case(
        "an unread kind of step",
        {"# steps": "- group: [{uses: a/b@v4}]"},
        unsure="pinned-components deadline",
    ),
    case(
        "an unread option",
        container(f"{HARDENED} --newer-flag"),
        no="socket host-paths",
        unsure=f"{HELD} pinned-components",
    ),
    case(
        "an expression in options",
        container(f"{HARDENED} ${{{{ a || b }}}}"),
        no="socket host-paths",
        unsure=f"{HELD} pinned-components",
    ),
]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("github-actions", edits, **expected)


def token_reason(edits):
    return read("github-actions", edits).verdicts[controls.SCOPED_CREDENTIALS].reason


@pytest.mark.parametrize("on", ["pull_request_target", "[push, workflow_run]", "{pull_request_target: }"])
def test_a_privileged_trigger_matters_only_with_a_checkout_of_the_pull_request(on):
    trigger = {"on: pull_request": f"on: {on}"}
    assert "checks out a pull request" in token_reason(trigger | HEAD)
    assert "checks out a pull request" not in token_reason(trigger) + token_reason(HEAD)


def test_permissions_are_described():
    assert "repository's default" in token_reason({"permissions: {contents: read}": ""})
    assert "may write `issues`" in token_reason({"contents: read": "issues: write"})


def test_a_job_container_opens_the_boundary():
    assert read("github-actions").opening is None
    assert read("github-actions", {"# job": "container: node"}).opening.span.line == 7


def test_one_id_in_two_workflows():
    files = MemoryFiles(dict.fromkeys(["a.yml", "b.yml"], fixture("github-actions")))
    with pytest.raises(SeveralTargetsError) as several:
        read_config(files, "github-actions", ["a.yml", "b.yml"])
    assert several.value.targets == ["a.yml/test", "b.yml/test"]


# Each gives the code more than it had, whichever of the others are applied too.
WEAKENINGS = [
    {"{contents: read}": "write-all"},
    {"persist-credentials: false": "persist-credentials: true"},
    {"# steps": "- uses: example/a@main"},
    {"# steps": "- uses: ./a"},
    {"on: pull_request": "on: pull_request_target"},
    {"timeout-minutes: 10": ""},
    {"# job": "env: {A: '${{ secrets.A }}'}"},
]
