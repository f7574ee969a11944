"""The words that posture finds, against those that bash passes to a function that only prints them."""

import random
import subprocess

from posture.deploy.reader import Inputs
from posture.deploy.readers.command.shell.commands import Shell
from posture.deploy.readers.command.shell.syntax import Script
from posture.deploy.readers.command.shell.values import combinations, words_of
from posture.findings import Source
from tests.deploy.support import MemoryFiles
from tests.support import require

START = "A=a; B='b  c'; E=; unset U; L=(x 'y z'); set -- p 'q r'\n"
PARTS = [
    "a", "-x", "é", "'b c'", '"d e"', '""', "\\ ", "\\$A", '"\\a\\""', "$A", "${B}", '"$B"', "${E}",
    '"$E"', "a#b",
    "${U:-u v}", '"${E:-u v}"', '"${E-u}"', '${A:+-v "$B"}', "${U:+w}", "{m,n}", "$'t\\x41'", "a\\\nb",
    '"$2"', "${L[1]}", '"${L[*]}"', "=", ":/b",
]  # fmt: skip
WHOLE = ['"${L[@]}"', "${L[@]}", '"$@"', '${L[@]+"${L[@]}"}', '"${@:2}"', "2>&1", "</dev/null", "\\\n"]
STATEMENTS = [
    "A=TEXT", 'B="$B "TEXT', "B+=TEXT", "L+=(WORDS)", "L=(WORDS)", "export A=TEXT", "set -- WORDS",
    "shift",
    "if MAYBE; then STATEMENT; else STATEMENT; fi", "MAYBE && STATEMENT", "MAYBE || STATEMENT",
    "( STATEMENT )",
    "for A in 1 2; do STATEMENT; done", "f() { local A=TEXT; STATEMENT; }; f WORDS",
    "case $A in a) STATEMENT;; *) STATEMENT;; esac",
]  # fmt: skip


def words(chance, wholes=WHOLE):
    return " ".join(
        chance.choice(wholes)
        if chance.random() < 0.2
        else "".join(chance.choices(PARTS, k=chance.randint(1, 2)))
        for _ in range(chance.randint(1, 3))
    )


def statement(chance, depth=0):
    text = chance.choice(STATEMENTS[: 8 if depth else None])
    while "STATEMENT" in text:
        text = text.replace("STATEMENT", statement(chance, depth + 1), 1)
    text = text.replace("MAYBE", chance.choice(["true", "false"])).replace("TEXT", chance.choice(PARTS))
    return text.replace("WORDS", words(chance, WHOLE[:4]))


def test_the_real_words_are_among_the_forms():
    chance, compared = random.Random(12), 0
    for _ in range(150):
        text = START + "".join(f"{statement(chance)}\n" for _ in range(3)) + f"show {words(chance)}\n"
        printing = 'show() { printf "%s\\0" show "$@"; }\n'
        real = subprocess.run(
            [require("bash"), "-c", printing + text], capture_output=True, text=True, env={}
        )
        call = Shell(Script(Source("run.sh", text)), Inputs(MemoryFiles({}), [], {})).follow()[-1]
        forms = [[word.text for word in words_of(form)] for form in combinations(call.arguments)[0]]
        if not call.doubts and not any(getattr(word, "unset", ()) for form in forms for word in form):
            assert real.stdout.split("\0")[:-1] in forms, text
            compared += 1
    assert compared > 100
