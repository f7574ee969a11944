"""Which edits to a workflow `diff` stops, and that the table has every setting of the workflow schema."""

import json
import random
from importlib.resources import files

import pytest

from posture.deploy.compare.gains import gains
from posture.deploy.config import ConfigRequest, Configs
from posture.deploy.readers.github_actions import table
from tests.deploy.support import MemoryFiles, fixture, given, read
from tests.deploy.test_github_actions import HARDENED, HEAD, container, matrix
from tests.support import from_yaml

SCHEMA = json.loads((files("check_jsonschema") / "builtin_schemas/vendor/github-workflows.json").read_bytes())
DEFINED = SCHEMA["definitions"]
TARGET = {"on: pull_request": "on: pull_request_target"}
KEY = "'${{ secrets.KEY }}'"


def on(events):
    return {"on: pull_request": f"on: {events}"}


def scopes(written):
    return {"permissions: {contents: read}": f"permissions: {written}" if written else ""}


def job(line):
    return {"# job": line}


def steps(*entries):
    return {"# steps": "\n".join(f"- {{{entry}}}" for entry in entries)}


def firewall(inputs):
    return steps(f"uses: step-security/harden-runner@v2, with: {{{inputs}}}")


def options_from(values):
    return job(
        f"container: {{image: a, options: '${{{{ matrix.a }}}}'}}\nstrategy: {{matrix: {{a: {values}}}}}"
    )


def changes(before, after):
    return gains(*(read("github-actions", edits) for edits in (before, after)))


# From the first to the second the code gains something, and the other way it gains nothing.
WIDER = {
    "pull requests": (on("push"), {}),
    "a privileged trigger": ({}, TARGET),
    "comments": ({}, on("[pull_request, issue_comment]")),
    "no label needed": (
        on("{pull_request_target: {types: [labeled]}}"),
        on("{pull_request_target: {types: [labeled, opened]}}"),
    ),
    "no condition": (TARGET | job("if: github.actor == 'a'"), TARGET),
    "a scope": ({}, scopes("{contents: read, issues: read}")),
    "writing": ({}, scopes("{contents: write}")),
    "reading everything": ({}, scopes("read-all")),
    "the repository's default": ({}, scopes("")),
    "writing everything": (scopes(""), scopes("write-all")),
    "a kept token": ({}, {"persist-credentials: false": ""}),
    "a secret": ({}, steps(f"run: a, env: {{A: {KEY}}}")),
    "a secret in brackets": ({}, {"make test": "make ${{ format('{0}}}', secrets['KEY']) }}"}),
    "a second script": (steps(f"run: {KEY}"), steps(f"run: {KEY}", f"run: b, env: {{A: {KEY}}}")),
    "an action too": (steps(f"run: {KEY}"), steps(f"run: {KEY}", f"uses: a/b@v1, with: {{a: {KEY}}}")),
    "every step": (steps(f"run: {KEY}"), job(f"env: {{A: {KEY}}}")),
    "every secret": (steps(f"run: {KEY}"), steps("run: '${{ toJSON(secrets) }}'")),
    "the token for a script": ({}, steps("run: a, env: {GH_TOKEN: '${{ github.token }}'}")),
    "an own runner in a matrix": (
        matrix("os: [ubuntu-latest]"),
        matrix("os: [ubuntu-latest], include: [{os: gpu}]"),
    ),
    "the deadline": ({}, {": 10": ": 11"}),
    "no deadline": ({}, {"timeout-minutes: 10": ""}),
    "a service": ({}, job("services: {db: {image: postgres, ports: [5432]}}")),
    "a privileged service": (
        job("services: {db: {image: a}}"),
        job("services: {db: {image: a, options: --privileged}}"),
    ),
    "a capability": (container(HARDENED), container(f"{HARDENED} --cap-add KILL")),
    "a volume": (container(HARDENED), container(f"{HARDENED}\n  volumes: ['/srv:/srv']")),
    "memory": (container(HARDENED), container(f"{HARDENED} -m2g")),
    "options from the matrix": (options_from("[--init]"), options_from("[--init, --privileged]")),
    "no firewall": (
        firewall("egress-policy: block, allowed-endpoints: 'a.example:443'"),
        firewall("egress-policy: audit"),
    ),
    "an endpoint": (
        firewall("allowed-endpoints: a.example:443"),
        firewall("allowed-endpoints: a.example:443 b.example:443"),
    ),
    "writing to the cache": (job("cache-mode: read"), job("cache-mode: write")),
}
SAME = {
    "a trusted trigger": ({}, on("[pull_request, push, workflow_dispatch]")),
    "a trigger's form": (TARGET, on("{pull_request_target: {types: [opened, reopened, synchronize]}}")),
    "a newer runner": ({}, {"ubuntu-latest": "[ubuntu-24.04]"}),
    "an action's version": (
        steps(f"uses: a/b@v1, with: {{a: {KEY}}}"),
        steps(f"uses: a/b@v2, with: {{a: {KEY}}}"),
    ),
    "a script": ({}, steps("name: Lint, run: make lint")),
    "a variable": ({}, job("env: {LOG_LEVEL: debug, NODE: '${{ matrix.node }}'}")),
    "a test for a secret": ({}, job("env: {A: \"${{ secrets.KEY && 'yes' || 'secrets.no' }}\"}")),
    "the level of the permissions": ({}, scopes("{}") | job("permissions: {contents: read}")),
    "a service's version": tuple(job(f"services: {{db: {{image: 'postgres:{each}'}}}}") for each in (16, 17)),
    "an image in the matrix": tuple(
        job(f"container: 'node:${{{{ matrix.a }}}}'\nstrategy: {{matrix: {{a: [{each}]}}}}")
        for each in (20, 22)
    ),
}


@pytest.mark.parametrize("name", WIDER)
def test_the_wider_job_gains_and_the_narrower_does_not(name):
    narrow, wide = WIDER[name]
    assert changes(narrow, wide)
    assert changes(wide, narrow) == []


@pytest.mark.parametrize("name", SAME)
def test_an_edit_that_gives_nothing_passes(name):
    assert changes(*SAME[name]) + changes(*reversed(SAME[name])) == []


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (HEAD, "code that the event chooses"),
        ({"make test": "gh pr checkout 1"}, "code that the event chooses"),
        ({"make test": "echo ${{ github.event.pull_request.title }}"}, "an outsider's text"),
        (
            steps("uses: actions/github-script@v7, with: {script: '${{ github.head_ref }}'}"),
            "an outsider's text",
        ),
    ],
)
def test_an_outsiders_code_under_a_privileged_trigger_is_named(edits, words):
    assert words in changes(TARGET, TARGET | edits)[0].after


def test_a_called_workflow_may_be_updated_but_not_given_more():
    def calling(version, rest=""):
        return read("github-actions", text=f"jobs: {{a: {{uses: a/b/c.yml@{version}, {rest}}}}}")

    assert gains(calling("v1"), calling("v2")) == []
    (gain,) = gains(calling("v1"), calling("v1", "secrets: inherit"))
    assert gain.after == "every secret, for a/b/c.yml"


def test_a_secret_is_shown_by_name_with_the_steps_that_get_it():
    report = read("github-actions", steps(f"run: {KEY}", f"uses: a/b@v1, with: {{a: {KEY}}}"))
    assert ("secret", "secret KEY, for a/b and 1 script") in given(report)


def test_twins_run_in_the_same_image():
    text = "jobs: {a: {container: 'node:20'}, b: {container: {image: 'node:22'}}, c: {container: go}, d: {}}"
    reader = Configs(MemoryFiles({"a.yml": text})).reader(ConfigRequest("github-actions", ("a.yml",)))
    assert [reader.twins(name) for name in "acd"] == [["b"], [], []]


@pytest.mark.parametrize(
    ("rows", "schema"),
    [
        (table.WORKFLOW, SCHEMA),
        (table.TRIGGERS, SCHEMA["properties"]["on"]["oneOf"][-1]),
        (table.JOB, DEFINED["normalJob"]),
        (table.JOB, DEFINED["reusableWorkflowCallJob"]),
        (table.JOB["strategy"].inside, DEFINED["normalJob"]["properties"]["strategy"]),
        (table.JOB["environment"].inside, DEFINED["environment"]),
        (table.JOB["defaults"].inside, DEFINED["defaults"]),
        (table.JOB["defaults"].inside["run"].inside, DEFINED["defaults"]["properties"]["run"]),
        (table.STEP, DEFINED["step"]),
        (table.CONTAINER, DEFINED["jobContainer"]),
        (table.SERVICE, DEFINED["serviceContainer"]),
    ],
)
def test_the_table_has_every_setting_of_the_schema(rows, schema):
    assert schema["properties"].keys() - rows.keys() == set()


SECRET = {"A": "${{ secrets.A }}"}
# A value for each judged setting. Any other gets random text.
VALUES = {
    "env": SECRET, "with": SECRET, "secrets": SECRET, "credentials": SECRET, "outputs": SECRET,
    "on": "issues", "permissions": "write-all", "run": SECRET["A"], "timeout-minutes": 99, "services": {},
    "steps": [{"run": SECRET["A"]}], "parallel": [{"run": SECRET["A"]}], "ports": [80], "volumes": ["/a:/a"],
    "options": "--privileged", "container": None, "strategy": {"matrix": {"os": ["gpu"]}},
}  # fmt: skip
PLACES = {
    "workflow": (table.WORKFLOW, lambda workflow: workflow),
    "on": (table.TRIGGERS, lambda workflow: workflow["on"]),
    "job": (table.JOB, lambda workflow: workflow["jobs"]["test"]),
    "step": (table.STEP, lambda workflow: workflow["jobs"]["test"]["steps"][1]),
    "container": (table.CONTAINER, lambda workflow: workflow["jobs"]["test"]["container"]),
    "service": (table.SERVICE, lambda workflow: workflow["jobs"]["test"]["services"]["db"]),
}
# These are read, but give nothing by themselves.
SILENT = ("container.image", "service.image", "step.if", "step.uses", "job.if", "job.needs")


def workflow_with(place=None, key=None, value=None):
    workflow = from_yaml(fixture("github-actions", {"on: pull_request": "'on': {push: {}}"}))
    workflow["jobs"]["test"] |= {
        "runs-on": "${{ matrix.os }}",
        "strategy": {"matrix": {"os": ["ubuntu-latest"]}},
        "container": {"image": "a"},
        "services": {"db": {"image": "a"}},
    }
    if place:
        PLACES[place][1](workflow)[key] = value
    return read("github-actions", text=json.dumps(workflow))


@pytest.mark.parametrize(
    ("place", "key"), [(place, key) for place in PLACES for key in PLACES[place][0] if key != "jobs"]
)
def test_a_changed_setting_is_inert_or_shows(place, key):
    setting = PLACES[place][0][key]
    value = "".join(random.Random(key).choices("abcdef", k=6))
    if place == "on":
        value = {"branches": [value]}
    elif key == "defaults":
        value = {"run": {"shell": value}}
    elif setting.role == "judged":
        value = VALUES.get(key, value)
    before, after = workflow_with(), workflow_with(place, key, value)
    assert after.unread == []
    is_silent = setting.role == "inert" or key == "defaults" or f"{place}.{key}" in SILENT
    assert bool(gains(before, after) + gains(after, before)) != is_silent
