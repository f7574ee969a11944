import re
import shlex
import subprocess

import pytest

from posture.deploy.model.fields import Field
from posture.deploy.parsing.placeholders import fill
from posture.deploy.readers.docker.flags import FLAGS, SHORT_FLAGS, read_flags
from posture.findings import InputError, Source, Span
from posture.syntax.tree import text_at
from tests.support import require

SPAN = Span(Source("run.sh", ""), 1, 1)


def flags(line, engine="docker", **options):
    words = [fill(text_at(word, SPAN), re.compile(r"\$(\w+)"), {}) for word in shlex.split(line)]
    return read_flags(words, SPAN, engine, **options)


@pytest.mark.parametrize("engine", FLAGS)
def test_the_table_has_every_flag_of_the_real_client(engine):
    require(engine)
    text = subprocess.run([engine, "run", "--help"], capture_output=True, text=True, check=True).stdout
    listed = re.findall(r"^  (?:-(\w), |    )(--[\w-]+)( \S)?", text, re.MULTILINE)
    assert len(listed) > 90
    for letter, name, takes_value in listed:
        assert FLAGS[engine][name].is_switch == (not takes_value), name
        assert not letter or SHORT_FLAGS[letter] == name


@pytest.mark.parametrize(
    ("line", "service"),
    [
        ("-itu1000", {"user": "1000"}),
        ("-u=1 --user 2", {"user": "2"}),
        ("--privileged --privileged=false", {"privileged": "false"}),
        ("--hostname --privileged", {}),
        ("--cap-add A --cap-add=B", {"cap_add": ["A", "B"]}),
        ("--net none", {"network_mode": "none"}),
        ("--network bridge --network none", {"network_mode": "bridge"}),
        ("--network none --network name=jobs,alias=a", {"network_mode": "jobs"}),
        ("--ulimit nproc=1:2", {"ulimits": {"nproc": {"soft": "1", "hard": "2"}}}),
        ("""--gpus '"device=0,1"'""", {"gpus": [{"device_ids": ["0", "1"]}]}),
        (
            """--mount 'TYPE=Bind,"src=/a,b",dst=/b,ro'""",
            {"volumes": [{"type": "bind", "source": "/a,b", "target": "/b", "read_only": "true"}]},
        ),
        (
            "--mount volume-opt=o=bind",
            {"volumes": [{"type": "volume", "volume": {"driver_opts": {"o": "bind"}}}]},
        ),
    ],
)
def test_flags_become_compose_keys(line, service):
    run = flags(f"{line} box:1 --read-only")
    assert (run.service, run.facts) == ({**service, "image": "box:1", "command": ["--read-only"]}, [])


def test_only_podman_splits_lists_at_commas():
    assert flags("--cap-add A,B box", "podman").service["cap_add"] == ["A", "B"]
    assert flags("--cap-add A,B box").service["cap_add"] == ["A,B"]


@pytest.mark.parametrize("words", ["--new", "--new value", "$EXTRA", "--$NAME", "-it$MORE", "--mount new=1"])
def test_what_is_not_known_clouds_everything_and_hides_no_later_flag(words):
    run = flags(f"{words} --privileged box")
    assert run.facts[0].about == (Field.ANYTHING,)
    assert run.service["privileged"] == "true"


@pytest.mark.parametrize("line", ["--name $NAME box", "-u$ID box", "--user=$ID box", "$IMAGE", "box:$TAG sh"])
def test_a_placeholder_that_cannot_be_a_flag_is_no_doubt(line):
    assert not flags(line).facts


def test_a_stray_word_is_a_doubt_that_does_not_quote_it():
    [doubt] = flags("--init hunter2", has_image=False).facts
    assert "hunter2" not in doubt.reason + doubt.unread


@pytest.mark.parametrize("line", ["--user", "--privileged=maybe box"])
def test_what_the_client_refuses_is_an_error(line):
    with pytest.raises(InputError):
        flags(line)
