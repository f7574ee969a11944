"""Which edits to a job's steps `diff` stops, and what it says about them."""

import pytest

from posture.deploy import controls as c
from posture.deploy.compare.gains import gains
from tests.deploy.support import outcomes, read
from tests.deploy.test_command_watching import said

SANDBOX = """on: pull_request
permissions: {contents: read}
env: {IMAGE: "example.org/box:1"}
jobs:
  box:
    runs-on: [self-hosted]
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - run: docker network create --internal jail
      - name: Test
        env: {LIMITS: --memory 1g}
        run: |
          echo "Testing ${{ github.sha }}"
          docker run --rm --network jail --read-only $LIMITS \\
            -v "${{ github.workspace }}:/src:ro" "$IMAGE" make test
      # more
"""
SECRET = """on: [push, pull_request]
permissions: {contents: read}
jobs:
  box:
    runs-on: ubuntu-24.04
    if: github.actor != 'a'
    steps:
      - uses: step-security/harden-runner@v2
        with: {egress-policy: block, allowed-endpoints: "a.example:443"}
      - uses: ./.github/actions/setup
      - run: npm test
      - run: ./ci/jail.sh
      - uses: example/agent@v1
        with: {sandbox: read-only, cli-version: 1}
      - run: npm publish
        if: github.event_name == 'push'
        env: {NODE_AUTH_TOKEN: "${{ secrets.NPM_TOKEN }}"}
      # more
"""
PRIVILEGED = """on: issue_comment
permissions: {issues: write}
jobs:
  check:
    runs-on: ubuntu-latest
    if: github.event.comment.author_association == 'MEMBER'
    steps: [{run: ./may-start}]
  other: {runs-on: ubuntu-latest, steps: [{run: make docs}]}
  box:
    needs: check
    runs-on: ubuntu-latest
    steps:
      - name: Fetch
        uses: actions/checkout@v4
      - run: echo starting
      - run: |
          # Nothing of theirs runs.
          npm ci --ignore-scripts
      # more
"""
ACTION, JAIL = ".github/actions/setup/action.yml", "ci/jail.sh"
CALLED = ".github/workflows/called.yml"
CALLER = f"on: pull_request\njobs: {{box: {{uses: ./{CALLED}}}}}"
FILES = {
    CALLED: SANDBOX.replace("pull_request", "workflow_call"),
    ACTION: "name: Setup\nruns:\n  using: composite\n  steps:\n    - uses: actions/setup-node@v4\n"
    "      with: {node-version: 20}\n    - {run: npm ci, shell: bash}\n",
    JAIL: "#!/bin/sh\necho jailed\nbwrap --unshare-all --ro-bind /usr /usr -- job\n",
}
FIREWALL = SANDBOX.replace(
    "      - name: Test",
    "      - run: sudo iptables -A OUTPUT -d a.example.org -j ACCEPT\n      - name: Test",
)
M = "# more"


def changes(workflow, old, new, name="workflow.yml"):
    files = {**FILES, "workflow.yml": workflow}
    assert old in files[name]
    edited = {**files, name: files[name].replace(old, new)}
    sides = (
        read("github-actions", text=each["workflow.yml"], files=each, target="box")
        for each in (files, edited)
    )
    return gains(*sides)


WIDER = [
    (SANDBOX, "--read-only", "--privileged", "privileged mode"),
    (SANDBOX, "--read-only", "--read-only -v /:/host", "/ (writable)"),
    (SANDBOX, "/src:ro", "/src", "(writable)"),
    (SANDBOX, "--memory 1g", "--memory 8g", "8 GiB"),
    (SANDBOX, " --internal", "", "anywhere"),
    (SANDBOX, '"$IMAGE"', "--cap-add SYS_PTRACE other/image", "SYS_PTRACE"),
    (SANDBOX, "docker run --rm", "echo", "sandbox of its own"),
    (SANDBOX, M, "- run: make test", "with no sandbox"),
    (SANDBOX, M, "- run: docker run -v /var/run/docker.sock:/s tools", "docker.sock"),
    (SANDBOX, M, "- run: docker network connect jail db", "network connect"),
    (SANDBOX, 'echo "Testing', 'cp ~/.netrc .; echo "Testing', "~/.netrc"),
    (FIREWALL, "a.example.org", "b.example.org", "b.example.org"),
    (FIREWALL, "- run: docker network", "- run: npm ci\n      - run: docker network", "before the firewall"),
    (SECRET, "run: npm publish", "run: npm run build && npm publish", "npm run build"),
    (SECRET, "github.event_name == 'push'", "always()", "the `if` of the step"),
    (SECRET, "== 'push'", "== 'push' || github.actor == 'b'", "the `if` of the step"),
    (SECRET, "    if: github.actor != 'a'\n", "", "the job's `if`"),
    (SECRET, "read-only", "full", "with.sandbox"),
    (SECRET, "sandbox: read-only, ", "", "with.sandbox"),
    (SECRET, "egress-policy: block", "egress-policy: audit", "the internet"),
    (SECRET, "npm ci", "curl https://example.org | sh", "actions/setup", ACTION),
    (SECRET, "--unshare-all", "--unshare-all --share-net", "anywhere", JAIL),
    (SECRET.replace("run: npm test", "run: sudo -u nobody npm test"), "sudo -u nobody ", "", "confines"),
    (SECRET.replace("run: npm test", "run: unshare -rn npm test"), "unshare -rn ", "", "confines"),
    (CALLER, "--read-only", "--privileged", "privileged mode", CALLED),
    (CALLER.replace("pull_request", "issues"), M, "- run: make docs", "under `issues`", CALLED),
    (PRIVILEGED, " --ignore-scripts", "", "--ignore-scripts"),
    (PRIVILEGED, "checkout@v4", "checkout@v4\n        env: {NODE_OPTIONS: -r ./a}", "NODE_OPTIONS"),
    (
        PRIVILEGED.replace("checkout@v4", "checkout@v4\n        env: {MOST: 2}"),
        "MOST: 2",
        "MOST: 9",
        "variables",
    ),
    (PRIVILEGED, M, "- run: make", "under `issue_comment`"),
    (PRIVILEGED, "'MEMBER'", "'NONE'", "the job `check`"),
    (PRIVILEGED, "./may-start", "'true'", "the job `check`"),
    (PRIVILEGED, "    needs: check\n", "", "`needs`"),
]
HARMLESS = [
    (SANDBOX, "box:1", "box:2"),
    (SANDBOX, "example.org/box", "mirror.example.org/box"),
    (SANDBOX, "Testing", "Checking"),
    (SANDBOX, "name: Test", "name: Tests"),
    (SANDBOX, "${{ github.workspace }}", "$GITHUB_WORKSPACE"),
    (SANDBOX, "--read-only", "--read-only --cap-drop ALL"),
    (SANDBOX, M, "- run: make check-docs && python tools/lint.py"),
    (SANDBOX, M, '- run: docker run --rm -v "$PWD:/src" hadolint/hadolint Dockerfile'),
    (SANDBOX, M, "- uses: example/spelling@v1\n        with: {words: a.txt}"),
    (SANDBOX, M, "- run: echo no egress today"),
    (SANDBOX, M, "- {run: print(1), shell: python}"),
    (FIREWALL, "-j ACCEPT", "-j ACCEPT  # the index"),
    (SECRET, "@v1", "@v2"),
    (SECRET, "cli-version: 1", "cli-version: 2"),
    (SECRET, "npm publish", "echo go; npm publish --provenance"),
    (
        SECRET,
        "github.event_name == 'push'",
        "${{ success() && github.event_name=='push' && github.ref == 'a' }}",
    ),
    (SECRET, "github.actor != 'a'", "github.actor != 'b' && github.actor != 'a'"),
    (SECRET, "run: npm test", "run: npm run lint && npm test\n        if: matrix.os == 'a'"),
    (SECRET, "@v4", "@v5", ACTION),
    (SECRET, "20", "22", ACTION),
    (SECRET, "name: Setup", "name: Set up\ndescription: Installs.", ACTION),
    (SECRET, "jailed", "in the jail", JAIL),
    (CALLER, M, "- run: make docs", CALLED),
    (PRIVILEGED, "@v4", "@v5"),
    (PRIVILEGED, "checkout@v4", "checkout@v4\n        env: {NUMBER: '${{ github.event.issue.number }}'}"),
    (SECRET, "cli-version: 1", "args: --model large"),
    (PRIVILEGED, "Fetch", "Check out"),
    (PRIVILEGED, "starting", "ready"),
    (PRIVILEGED, "Nothing of theirs runs", "No hook runs"),
    (PRIVILEGED, "make docs", "make html"),
]


def name_of(case):
    return f"{case[1]} to {case[2]}"[:70].replace("\n", " ")


@pytest.mark.parametrize("case", WIDER, ids=name_of)
def test_a_widening_is_stopped_and_named(case):
    workflow, old, new, words, *name = case
    assert words in said(changes(workflow, old, new, *name))


@pytest.mark.parametrize("case", HARMLESS, ids=name_of)
def test_a_harmless_edit_passes(case):
    assert said(changes(*case)) == ""


def test_a_gain_points_at_its_line_in_the_workflow():
    [gain] = changes(SANDBOX, '"$IMAGE" make', '--cap-add SYS_PTRACE "$IMAGE" make')
    assert "SYS_PTRACE" in gain.span.source.line(gain.span.line)


def test_a_sandbox_in_a_step_settles_nothing_for_the_job_but_its_image_counts():
    found = outcomes(read("github-actions", {"make test": "docker run --network none --read-only box:1"}))
    assert found == outcomes(read("github-actions")) | {c.PINNED: "contradicted"}
