"""Watches what runs before the code does: a container's start-up commands, their scripts, and its Dockerfile.

The code's own program is not watched. A command or a script is, once it sets a firewall, takes a power
away or gives one.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from posture.deploy.model.watched import Watched, WatchedFiles, WatchedText
from posture.deploy.parsing.placeholders import shown
from posture.deploy.readers.docker.commands import (
    CONFINES,
    CONFINES_IN_CODE,
    FILTERS,
    GIVES_ROOT,
    TAKES_ROOT,
    is_harmless,
    without_harmless_lines,
    without_messages,
)
from posture.deploy.readers.docker.surroundings import Placed
from posture.files.disk import Files, normalise
from posture.findings import InputError, Span
from posture.syntax.tree import Text, text_at

_MOST_FILES = 64
_MOST_WORDS = 2000
_WORD = re.compile(r"[\w./*+-]++")
_VARIABLE = re.compile(r"""(?:\$\{?|(?:environ|env)(?:\.get\(|\(|\[|\.)["']?)([A-Za-z_]\w*)""")
_CONDITION = re.compile(r"(?:if|elif|else|case|test|false|exit|sudo)\b|\[")
_SHELL = re.compile(r"\.(?:ba|z)?sh$|(?:^|/)[^./]+$")
_PROGRAM = re.compile(r"\.(?:py|[cm]?js|ts|rb|php|pl|go|jar)$")


class StartUp:
    """Follows commands into the files of the repository that a container is given."""

    def __init__(self, files: Files, placed: Sequence[Placed]) -> None:
        self._files = files
        self._placed = placed
        self._scripts: dict[str, Text | None] = {}
        """By path, each file that was read. Those that cannot change the sandbox are None."""
        self._lists: dict[str, None] = {}
        """The other files that a firewall reads."""
        self.sets_a_firewall = False
        self.variables: set[str] = set()
        """Those that the watched commands and scripts read."""

    def watched(self, commands: Sequence[Text], span: Span, *, may_filter: bool) -> Iterator[Watched]:
        """`may_filter` says that the container has the power to set a firewall."""
        commands = [command for command in dict.fromkeys(commands) if not is_harmless(command)]
        kept = [command for command in commands if self.matters(command)]
        if may_filter and commands and not self.sets_a_firewall:
            kept, self.sets_a_firewall = commands, True  # Any of them could be the firewall.
        if not kept:
            return
        reason = "it may set the firewall" if self.sets_a_firewall else "it decides what powers the code has"
        yield WatchedText(
            label="the start-up command",
            pieces=tuple(each for each in commands if each in kept or _CONDITION.match(each)),
            is_protection=not any(map(_gives_root, [*kept, *filter(None, self._scripts.values())])),
            lists_hosts=self.sets_a_firewall,
            reason=reason,
            span=span,
        )
        for path, script in self._scripts.items():
            if script is not None:
                yield WatchedText(
                    label=f"the start-up script {shown(posixpath.basename(path))}",
                    pieces=(script,),
                    language="sh" if _SHELL.search(path) else path,
                    is_protection=not _gives_root(script),
                    lists_hosts=FILTERS.search(script) is not None,
                    reason=reason,
                    span=span,
                )
        if self._lists:
            yield WatchedFiles(
                label="the files that its firewall reads",
                patterns=tuple(self._lists),
                is_protection=True,
                lists_hosts=True,
                reason="they decide what gets out",
                span=span,
            )

    def watched_in_dockerfile(self, steps: Sequence[Sequence[Text]], span: Span) -> Iterator[Watched]:
        """Call it after `watched`. Each step is the commands of one instruction."""
        names = {posixpath.basename(path) for path, script in self._scripts.items() if script}
        names.update(map(posixpath.basename, self._lists))
        names.update(posixpath.basename(each.target) for each in self._placed if _name_of(each) in names)
        giving, taking, confining = list[Text](), list[Text](), list[Text]()
        for step in steps:
            conditions = [command for command in step if _CONDITION.match(command) and command[:4] != "sudo"]
            for command in (command for command in step if not is_harmless(command)):
                is_named = any(posixpath.basename(word) in names for word in _WORD.findall(command))
                if _gives_root(command):
                    giving += [*conditions, command]
                elif TAKES_ROOT.search(command):
                    taking += [*conditions, command]
                elif is_named or FILTERS.search(command):
                    confining += [*conditions, command]
        self.variables.update(_VARIABLE.findall(" ".join([*giving, *confining])))
        if giving:
            yield WatchedText(
                label="what its Dockerfile says on sudo, setuid and file capabilities",
                pieces=tuple(dict.fromkeys(giving)),
                only_gives=True,
                reason="it can let the code become root",
                span=span,
            )
        if taking:
            yield WatchedText(
                label="what its Dockerfile does to remove sudo, setuid and file capabilities",
                pieces=tuple(dict.fromkeys(taking)),
                only_takes=True,
                reason="it keeps the code from becoming root",
                span=span,
            )
        if confining:
            yield WatchedText(
                label="how its Dockerfile sets up the start-up script or the firewall",
                pieces=tuple(dict.fromkeys(confining)),
                is_protection=True,
                reason="it can undo what they do",
                span=span,
            )
        if rules := [each.source for each in self._placed if re.match("/etc/(sudoers|doas)", each.target)]:
            yield WatchedFiles(
                label="its rules for sudo",
                patterns=tuple(rules),
                only_gives=True,
                reason="they can let the code become root",
                span=span,
            )

    def matters(self, text: str, folder: str | None = None) -> bool:
        """Tell whether a command or a script can change the sandbox, or names a script that can."""
        named = self.files_named_in(text, folder)
        scripts = [path for path in named if self._read(path)]
        if FILTERS.search(text):
            self.sets_a_firewall = True
            lists = (path for path in named if not is_a_program(path))
            self._lists.update(dict.fromkeys(lists))
        elif not (scripts or any(each.search(text) for each in (CONFINES, TAKES_ROOT, GIVES_ROOT))):
            return False
        self.variables.update(_VARIABLE.findall(text))
        return True

    def files_named_in(self, text: str, folder: str | None = None) -> list[str]:
        """List the files that the words of a text may mean. `folder` is that of the script which holds it."""
        words = list(dict.fromkeys(_WORD.findall(text)))[:_MOST_WORDS]
        names = set(map(posixpath.basename, words))
        folders = [posixpath.dirname(each.source) or "." for each in self._placed if "*" in each.source]
        found = []
        for each in self._placed:
            if self._files.is_dir(each.source):
                folders.append(each.source)
            elif "*" not in each.source and names & {_name_of(each), posixpath.basename(each.target) or "/"}:
                found.append(each.source)
        for word in (word for word in words if re.search(r"\w\.[a-z]|/[\w*]", word)):
            found += self._in_folders(word, dict.fromkeys([*folders, *filter(None, [folder])]))
        return list(dict.fromkeys(found))

    def _in_folders(self, word: str, folders: Iterable[str]) -> Iterator[str]:
        """The working folder is not known, so any end of the word may be the path within a folder."""
        steps = word.strip("/").split("/")[-8:]
        for folder in folders:
            for path in (normalise("/".join([folder, *steps[cut:]])) for cut in range(len(steps))):
                is_glob = "*" in steps[-1] and posixpath.dirname(path) not in ("", folder)
                with suppress(InputError):
                    if (is_glob and self._files.is_dir(posixpath.dirname(path))) or (
                        self._files.exists(path) and not self._files.is_dir(path)
                    ):
                        yield path

    def _read(self, path: str) -> bool:
        if path not in self._scripts and len(self._scripts) < _MOST_FILES:
            self._scripts[path] = None
            with suppress(InputError):
                if _SHELL.search(path):
                    source = self._files.read(path, encoding="utf-8")
                    text = without_harmless_lines(source.text)
                    if self.matters(without_messages(text), posixpath.dirname(path) or "."):
                        self._scripts[path] = text_at(text, Span(source, 1))
                elif _PROGRAM.search(path):
                    source = self._files.read(path, encoding="utf-8")
                    if CONFINES_IN_CODE.search(source.text) and self.matters(source.text):
                        self._scripts[path] = text_at(source.text, Span(source, 1))
        return self._scripts.get(path) is not None


def is_a_program(path: str) -> bool:
    return bool(_SHELL.search(path) or _PROGRAM.search(path))


def _name_of(placed: Placed) -> str:
    return posixpath.basename(placed.source)


def _gives_root(text: str) -> bool:
    return any(GIVES_ROOT.search(line) and not TAKES_ROOT.search(line) for line in text.split("\n"))
