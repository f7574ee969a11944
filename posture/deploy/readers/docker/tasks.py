"""Finds what a command runs through make, just or a package's scripts, and leaves their other tasks out."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from posture.deploy.parsing import fields
from posture.deploy.readers.common.commands import without_messages
from posture.deploy.readers.docker.placed import WORD, Placed, files_named_in
from posture.files.disk import Files
from posture.findings import InputError, Source, Span
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Text, text_at

_FILES = {
    **dict.fromkeys(("make", "gmake"), ("GNUmakefile", "Makefile", "makefile")),
    "just": ("justfile", "Justfile", ".justfile"),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("package.json",)),
}
_CALL = re.compile(rf"(?<![\w.-])({'|'.join(_FILES)})(?![\w./-])([^;&|\n]{{0,300}})")
_OPTION_WITH_A_PATH = re.compile(r"(?<!\S)(?:-[Cf]|--(?:directory|file|justfile|prefix|dir|cwd))[= ]*(\S+)")
_MOVE = re.compile(r"""\bcd +["']?([^\s"';&|]+)""")
_BLOCK = re.compile(r"(?m)^[^\s#](?:.*\\\n)*.*(?:\n(?:[ \t#].*)?$)*")
_DEFINITION = re.compile(r"([^:=\n]*+)(?:(:*=)|:)")
_ALWAYS_COUNTS = re.compile(r"[%$]|^(?:\.|(?:set|export|ifn?eq|else) )")
_INCLUDE = re.compile(r"(?m)^-?(?:include|import) +(.*)")
_NAME = re.compile(r"\w[\w./-]*+(?::\w[\w-]*+)*")
_MOST_FILES = 8


class _Block(NamedTuple):
    """A rule, a variable or a package's script."""

    names: set[str]
    """A directive or a pattern has none, and always counts."""
    text: Text
    is_rule: bool = False


def tasks_run_by(command: str, placed: Sequence[Placed], files: Files) -> Iterator[tuple[str, Text]]:
    """Yield a name, such as `Makefile:firewall`, and shell text for each file that has a part in a task."""
    for program, arguments in dict.fromkeys(_CALL.findall(command)):
        places = _OPTION_WITH_A_PATH.findall(arguments)
        folders = places or [*_MOVE.findall(command), "."]
        usual = (f"{folder}/{name}" for folder in folders for name in _FILES[program])
        paths = files_named_in(" ".join([*places, *usual]), placed, files)
        is_package = "package.json" in _FILES[program]
        blocks = list(_blocks_in(paths, _scripts if is_package else _rules, files))
        words = _OPTION_WITH_A_PATH.sub("", arguments).split()
        goals = [word for word in words if any(word in each.names for each in blocks)]
        first_rule = [min(each.names) for each in blocks if each.is_rule and each.names][:1]
        for goal in goals[:1] if is_package else goals or first_rule:
            needed = _needed(blocks, {goal, "SHELL", "MAKEFLAGS"})
            for path, own in groupby(needed, lambda text: text.source.path):
                yield f"{path}:{goal}", _on_their_lines(list(own))


def _blocks_in(
    paths: list[str], parse: Callable[[Source], Iterator[_Block]], files: Files
) -> Iterator[_Block]:
    for path in paths:
        with suppress(InputError):
            source = files.read(path, encoding="utf-8")
            yield from parse(source)
            names = (f"./{each}" for each in WORD.findall(" ".join(_INCLUDE.findall(source.text))))
            included = files_named_in(" ".join(names), [Placed(posixpath.dirname(path) or ".", "")], files)
            paths += [each for each in included if each not in paths and len(paths) < _MOST_FILES]


def _rules(source: Source) -> Iterator[_Block]:
    for found in _BLOCK.finditer(source.text):
        if not found[0].startswith(".PHONY"):
            head = _DEFINITION.match(found[0])
            names = _NAME.findall(head[1]) if head and not _ALWAYS_COUNTS.search(head[1]) else ()
            # `@` only keeps a command from being printed. `-` is no part of its name, but ignores a failure.
            text = re.sub(r"(?m)^([ \t]++)@", r"\1", found[0]).replace("\n\t-", "\n\t- ")
            yield _Block(set(names), text_at(text, source.span_at(found.start())), bool(head and not head[2]))


def _scripts(source: Source) -> Iterator[_Block]:
    package = fields.as_mapping(load_json_tree(source), "a package")
    for name, script in fields.mapping(package, "scripts").items():
        if isinstance(script, Text):
            yield _Block({name, re.sub("^(?:pre|post)", "", name)}, script)


def _needed(blocks: Sequence[_Block], goals: set[str]) -> list[Text]:
    """Keep the blocks that the goals name, and those that any kept block names."""
    by_name: dict[str, list[int]] = {}
    for index, block in enumerate(blocks):
        for name in block.names or [""]:
            by_name.setdefault(name, []).append(index)
    names, kept = ["", *goals], set[int]()
    for name in names:
        for index in set(by_name.pop(name, ())) - kept:
            kept.add(index)
            found = _NAME.findall(without_messages(blocks[index].text))
            names += (each for word in found for each in (word, *word.split(":")))
    return [blocks[index].text for index in sorted(kept)]


def _on_their_lines(texts: Sequence[Text]) -> Text:
    parts, line = list[str](), 1
    for text in texts:
        gap = max(text.line - line, 1 if parts else 0)
        parts.append("\n" * gap + text)
        line += parts[-1].count("\n")
    return text_at("".join(parts), Span(texts[0].source, 1))
