"""Dockerfiles, through a Compose service that builds one."""

import pytest

from posture.deploy import controls
from posture.deploy.compare.gains import gains
from tests.deploy.support import given, outcomes, read

PINNED = "a@sha256:" + "0" * 64
YES, NO, UNSURE = "holds", "contradicted", "cannot-tell"
STAGES = "FROM a AS Base\nUSER 1000\nFROM base AS dev\nUSER root\nFROM BASE\n"


def built(dockerfile, build="{}", more="", path="Dockerfile"):
    return read(
        "compose", text=f"services:\n  worker:\n    build: {build}\n    {more}", files={path: dockerfile}
    )


@pytest.mark.parametrize(
    ("dockerfile", "build", "outcome"),
    [
        ("FROM a\nUSER 1000", ".", YES),
        ("from a\r\n  user 1000:1000\r\n", ".", YES),
        ("FROM a\nUSER 1000\nUSER root", ".", NO),
        ("FROM a\nUSER app", ".", UNSURE),
        ("FROM a", ".", UNSURE),
        ("FROM a\nUSER 1000\nFROM b", ".", UNSURE),
        (STAGES, ".", YES),
        (STAGES, "{target: dev}", NO),
        (STAGES, "{target: '${T:-base}'}", UNSURE),
        (STAGES, "{target: gone}", UNSURE),
        (STAGES, "{additional_contexts: [base=docker-image://b]}", UNSURE),
        ("FROM a AS b\nUSER 1000\nONBUILD USER root\nFROM b", ".", UNSURE),
        ("FROM a\nARG U=1000\nUSER $U", ".", YES),
        ('FROM a\nARG U="1000"\nUSER "${U}:${U}"', ".", YES),
        ("FROM a\nARG U=1000\nUSER $U", "{args: {U: 0}}", NO),
        ("FROM a\nARG U=1000\nUSER $U", "{args: [U]}", UNSURE),
        ("FROM a\nARG U=1000\nUSER $U", "{args: {U: '${U:-1000}'}}", UNSURE),
        ("ARG U=1000\nFROM a\nUSER $U", ".", UNSURE),
        ("ARG U=1000\nFROM a\nARG U\nUSER $U", ".", YES),
        ("FROM a\nUSER ${U:-1000}", ".", UNSURE),
        ("FROM a\nARG U=1000\nENV U=0\nUSER $U", ".", NO),
        ("FROM a\nENV U 0\nARG U=1000\nUSER $U", ".", UNSURE),
        ("FROM a\nENV U=1000$BASE\nUSER $U", ".", UNSURE),
        ("FROM a\nUSER root\nRUN a \\\n# note\n\nUSER 1000", ".", NO),
        ("FROM a\nUSER root\nRUN <<-'END' cat\nUSER 1000\n\tEND\n", ".", NO),
        ('FROM a\nRUN echo "<<END"\nUSER 1000', ".", YES),
        ("# escape=`\nFROM a\nUSER root\nRUN a `\nUSER 1000", ".", NO),
        ("FROM a\nUSER 1000\n# note \\\nUSER root", ".", NO),
        ("# syntax=docker/dockerfile:1\nFROM a\nUSER 1000", ".", YES),
        ("# syntax=example.org/other\nFROM a\nUSER 1000", ".", UNSURE),
        ("FROM a\nUSER 1000\nINCLUDE more", ".", UNSURE),
        ("FROM a\nUSER 1000", "https://example.org/a.git", UNSURE),
        ("FROM a\nUSER 1000", "'${C:-.}'", UNSURE),
        ("FROM a\nUSER root", '{dockerfile_inline: "FROM a\\nUSER 1000"}', YES),
    ],
)
def test_the_user(dockerfile, build, outcome):
    assert outcomes(built(dockerfile, build))[controls.NON_ROOT] == outcome


@pytest.mark.parametrize(
    ("dockerfile", "outcome"),
    [
        (f"FROM --platform=$P {PINNED}", YES),
        ("FROM a:1", NO),
        ("FROM scratch", YES),
        (f"ARG B={PINNED}\nFROM $B AS b\nFROM b", YES),
        ("ARG B\nFROM $B", UNSURE),
        (f"FROM a:1 AS b\nFROM {PINNED}\nCOPY --from=b /a /a", NO),
        (f"FROM a:1\nFROM {PINNED}\nRUN --mount=from=0,target=/a true", NO),
        (f"FROM {PINNED}\nCOPY --from=b:1 /a /a", NO),
        (f"FROM a:1\nFROM {PINNED}", UNSURE),
    ],
)
def test_pins(dockerfile, outcome):
    assert outcomes(built(dockerfile))[controls.PINNED] == outcome


@pytest.mark.parametrize(
    ("more", "outcome"),
    [("user: root", NO), ("image: a", UNSURE), ("image: a\n    pull_policy: build", YES)],
)
def test_the_service_has_the_last_word(more, outcome):
    assert outcomes(built("FROM a\nUSER 1000", more=more))[controls.NON_ROOT] == outcome


def test_the_verdict_points_into_the_dockerfile_of_the_context():
    report = built("FROM a\n\nUSER 0", "{context: app, dockerfile: ci/File}", path="app/ci/File")
    assert str(report.verdicts[controls.NON_ROOT].span).startswith("app/ci/File:3")


def test_only_a_variable_that_looks_like_a_credential_is_a_grant():
    report = built("FROM a\nENV PATH=/a:$PATH API_KEY=hunter2")
    assert [value for kind, value in given(report) if kind == "secret"] == ["variable API_KEY"]


def test_diff_sees_the_user_and_the_digest_does_not():
    before, bumped, root = map(built, ["FROM a:1\nUSER 1000", "FROM a:2\nRUN b\nUSER 1000", "FROM a:1"])
    assert gains(before, bumped) == []
    assert [gain.kind for gain in gains(before, root)] == ["user"]
    assert before.digest == root.digest
