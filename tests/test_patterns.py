import importlib
import re
from pathlib import Path

import posture
from posture.patterns import regex


def test_a_deferred_pattern_keeps_its_flags_on_every_use():
    word = regex("a+", re.IGNORECASE)

    assert [word.findall("aA b A") for _ in range(2)] == [["aA", "A"]] * 2


def test_every_deferred_pattern_compiles():
    top = Path(posture.__file__).parent
    paths = (path for path in top.rglob("*.py") if "= regex(" in path.read_text(encoding="utf-8"))
    names = (".".join(path.relative_to(top.parent).with_suffix("").parts) for path in paths)
    values = (value for name in names for value in vars(importlib.import_module(name)).values())
    deferred = [value for value in values if type(value) is type(regex(""))]

    assert deferred
    assert all(each.flags & re.UNICODE or each.flags & re.ASCII for each in deferred)
