"""Watches what runs before the code does: a container's start-up commands, their scripts, and its Dockerfile.

The code's own program is not watched. A command or a script is, once it sets a firewall, takes a power
away or gives one.
"""

import posixpath
import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from posture.deploy.model.watched import Watched, WatchedFiles, WatchedText
from posture.deploy.parsing.placeholders import shown, with_value
from posture.deploy.readers.common import commands as shell
from posture.deploy.readers.docker.placed import PROGRAM, SHELL_SCRIPT, WORD, Placed, files_named_in
from posture.deploy.readers.docker.tasks import tasks_run_by
from posture.files.disk import Files, normalise
from posture.findings import InputError, Span
from posture.patterns import regex
from posture.syntax.tree import Text, text_at
from posture.text import Plural

_MOST_FILES = 64
_LONGEST_EXCERPTED = 128 << 10
_VARIABLE = regex(r"""(?:\$\{?|(?:environ|env)(?:\.get\(|\(|\[|\.)["']?)([A-Za-z_]\w*)""")
_CONDITION = regex(r"(?:if|elif|case|test|false)\b|\[")
_OPENS = regex(r"(?:(?:then|else|do) +)?if\b")
_DIVERTS = regex(
    r"\b(?:exit|exec|return|false|eval)\b"
    r"|(?:^|\b(?:then|else|do)|[|{]) *(?:\w+=|(?:\.|source|set|export|cd) )"
)
_READS = re.compile(r"(?:(?<![\w./-])(?:source|\.|cat|grep|sed|awk|nft) |(?<!<)<(?!<))[^;&|\n]*|=\S+")
_NAMED_FOR_A_FIREWALL = regex(r"(?i)firewall|iptables|nftables|egress")
_INSTALLS_SUDO = regex(r" (?:install|add) (?:\S++ )*?(?:sudo|doas)(?![^\s=])")
_PLAIN_COPY_OPTION = regex(r" --(?:link|chmod=(?:0?[57]55|\+x))(?= )")
_RUNNER = regex(r"^(?:(?:exec|(?:\S*/)?(?:tini|dumb-init|(?:ba)?sh)|--) +)+")


class StartUp:
    """Follows commands into the files of the repository that a container is given."""

    def __init__(self, files: Files, placed: Sequence[Placed]) -> None:
        self._files = files
        self._placed = placed
        self._scripts: dict[str, Text | None] = {}
        """By path or task, the part of each file that can change the sandbox, if any can."""
        self._lists: dict[str, None] = {}
        """The other files that a firewall reads."""
        self.texts: list[str] = []
        """Every script that was read, in full."""
        self.sets_a_firewall = False
        self.variables: set[str] = set()
        """The variables that the watched commands and scripts read."""

    def watched(
        self, commands: Sequence[Text], span: Span, *, may_filter: bool, steps: Sequence[Sequence[Text]] = ()
    ) -> Iterator[Watched]:
        """`may_filter` is the power to set a firewall. Each step is the commands of a Dockerfile's line."""
        written = [_bare(each) for each in commands if not shell.is_harmless(each)]
        commands = list(dict.fromkeys(written))
        moves = "".join(f"\n{each}" for each in commands if each.startswith("cd "))
        kept = [each for each in commands if self.matters(each + moves) or each.startswith("timeout ")]
        if may_filter and commands and not self.sets_a_firewall:
            kept, self.sets_a_firewall = commands, True  # Any of them could be the firewall.
        reason = "it may set the firewall" if self.sets_a_firewall else "it decides what powers the code has"
        if kept:
            conditions = set(_conditions_for(kept, written))
            kept = [each for each in commands if each in kept or each in conditions]
            self.variables.update(_VARIABLE.findall(" ".join(kept)))
            yield WatchedText(
                label="the start-up command",
                pieces=tuple(kept),
                is_protection=not any(map(shell.gives_root, kept)),
                lists_hosts=self.sets_a_firewall,
                reason=reason,
                span=span,
            )
        for program in (_bare(each).partition(" ")[0] for step in steps for each in step):
            if program.endswith(".sh"):
                self.matters(program)
        if self._read_firewalls():
            reason = "it may set the firewall"
        yield from self._watched_scripts(reason, span)
        yield from self._watched_in_dockerfile(steps, span)

    def _read_firewalls(self) -> bool:
        """A firewall's script counts even if no start-up command names it, since `docker exec` may run it."""
        paths = []
        for source in dict.fromkeys(each.source for each in self._placed):
            folder = posixpath.dirname(source) if "*" in source else source
            with suppress(InputError):
                names = filter(_NAMED_FOR_A_FIREWALL.search, self._files.names_in(folder or "."))
                paths += [source, *(normalise(f"{folder or '.'}/{name}") for name in names)]
        found = False
        for path in filter(SHELL_SCRIPT.search, paths[: 4 * _MOST_FILES]):
            with suppress(InputError):
                text = shell.without_messages(self._files.read(path, encoding="utf-8").text)
                found |= shell.SETS_PACKET_RULES.search(text) is not None and self._read(path)
        return found

    def _watched_scripts(self, reason: str, span: Span) -> Iterator[Watched]:
        scripts = {path: script for path, script in self._scripts.items() if script}
        self.variables.update(_VARIABLE.findall(" ".join(scripts.values())))
        for path, script in scripts.items():
            yield WatchedText(
                label=f"the script {shown(posixpath.basename(path))}",
                pieces=(script,),
                language="sh" if SHELL_SCRIPT.search(path) or ":" in path else path,
                is_protection=not shell.gives_root(script),
                lists_hosts=shell.FILTERS.search(script) is not None,
                reason=reason,
                span=span,
            )
        if self._lists:
            yield WatchedFiles(
                label=Plural("the files that its firewall reads"),
                patterns=tuple(self._lists),
                is_protection=True,
                lists_hosts=True,
                reason="it decides what gets out",
                span=span,
            )

    def _watched_in_dockerfile(self, steps: Sequence[Sequence[Text]], span: Span) -> Iterator[Watched]:
        names = self._names()
        giving, taking, setting_up = list[Text](), list[Text](), list[Text]()
        for step in steps:
            conditions: list[Text] = []
            for command in (each for each in step if not shell.is_harmless(each)):
                if shell.gives_root(command):
                    giving += [*conditions, command]
                elif shell.TAKES_ROOT.search(command):
                    taking += [*conditions, command]
                elif _names_any(command, names) or shell.FILTERS.search(command):
                    setting_up += [*conditions, _without_other_programs(command, names)]
                elif _CONDITION.match(command):
                    conditions.append(command)
                elif command in ("fi", "esac"):
                    conditions.clear()
        # A rule for sudo starts to work once the program is there.
        installs = (each for step in steps for each in step if giving and _INSTALLS_SUDO.search(each))
        giving += [with_value(each, "install sudo") for each in installs]
        self.variables.update(_VARIABLE.findall(" ".join([*giving, *setting_up])))
        for label, pieces, reason in (
            ("a Dockerfile line on sudo, setuid or capabilities", giving, "it can let the code become root"),
            ("a Dockerfile line that removes sudo or setuid", taking, "it keeps the code from becoming root"),
            ("a Dockerfile line on the start-up script or firewall", setting_up, "it can undo what they do"),
        ):
            if pieces:
                yield WatchedText(
                    label=label,
                    pieces=tuple(dict.fromkeys(pieces)),
                    only_gives=pieces is giving,
                    only_takes=pieces is taking,
                    is_protection=pieces is setting_up,
                    reason=reason,
                    span=span,
                )
        if rules := [each.source for each in self._placed if re.match("/etc/(sudoers|doas)", each.target)]:
            reason = "it can let the code become root"
            yield WatchedFiles(
                label=Plural("its rules for sudo"),
                patterns=tuple(rules),
                only_gives=True,
                reason=reason,
                span=span,
            )

    def matters(self, text: str, folder: str | None = None) -> bool:
        """Tell whether a command or a script can change the sandbox, or names a script that can."""
        placed = self._placed if folder is None else [*self._placed, Placed(folder, "")]
        named = files_named_in(text, placed, self._files)
        scripts = [path for path in named if PROGRAM.search(path) and self._read(path)]
        tasks = tasks_run_by(text, placed, self._files)
        scripts += (name for name, task in tasks if self._follow(name, task))
        if shell.FILTERS.search(text):
            self.sets_a_firewall = True
            lines = (line for line in text.split("\n") if shell.FILTERS.search(line))
            rules = text if shell.FILTERS_PACKETS.search(text) else " ".join(lines)
            in_rules = files_named_in(rules, placed, self._files)
            lists = [path for path in in_rules if self._is_data(path, rules)]
            lists += (path for path in named if "*" in path and not PROGRAM.search(path))
            # A tool such as dnsmasq finds its own settings.
            settings = (each for each in self._placed if each.target.startswith("/etc/"))
            own = (path for path, target in settings if shell.FILTERS.search(target))
            lists += (path for path in own if not self._scripts.get(path))
            self._lists |= dict.fromkeys(lists)
        return bool(scripts) or shell.changes_the_sandbox(text)

    def _is_data(self, path: str, rules: str) -> bool:
        """A file that the rules source or read is their data, whatever its name."""
        names = {posixpath.basename(each) for place in self._placed if place.source == path for each in place}
        is_read = _names_any(" ".join(_READS.findall(rules)), {posixpath.basename(path), *names} - {""})
        is_followed = self._scripts.get(path) or path.endswith((".mk", ".just"))
        return not is_followed and (is_read or not PROGRAM.search(path))

    def _follow(self, name: str, task: Text) -> bool:
        if name not in self._scripts and len(self._scripts) < _MOST_FILES:
            self._scripts[name] = None
            if self.matters(shell.without_messages(task), posixpath.dirname(task.source.path) or "."):
                self._scripts[name] = task
        return self._scripts.get(name) is not None

    def _read(self, path: str) -> bool:
        if path not in self._scripts and len(self._scripts) < _MOST_FILES:
            self._scripts[path] = None  # A script may name itself.
            with suppress(InputError):
                source = self._files.read(path, encoding="utf-8")
                self.texts.append(source.text)
                if part := self._part_that_matters(path, source.text):
                    self._scripts[path] = text_at(part, Span(source, 1))
        return self._scripts.get(path) is not None

    def _part_that_matters(self, path: str, text: str) -> str:
        """A firewall's script counts in full, since any line of it can feed a rule."""
        if not SHELL_SCRIPT.search(path) or re.match("#!.*(python|node|perl|ruby)", text):
            return text if shell.CONFINES_IN_CODE.search(text) and self.matters(text) else ""
        commands = shell.without_messages(text)
        if not self.matters(commands, posixpath.dirname(path) or "."):
            return ""
        if shell.FILTERS_PACKETS.search(commands) or len(text) > _LONGEST_EXCERPTED:
            return text
        return _excerpt(text, frozenset(self._names()))

    def _names(self) -> set[str]:
        """Return the names that the watched files have, in the repository and in the container."""
        paths = [*(path for path, script in self._scripts.items() if script), *self._lists]
        targets = (each.target for each in self._placed if each.source in paths)
        # A target without a `/` at its end may still be a folder.
        return set(map(posixpath.basename, [*paths, *targets])) - {"", ".", "bin", "sbin"}


@lru_cache(maxsize=_MOST_FILES)  # Each form of a script's call asks for the same excerpts.
def _excerpt(script: str, names: frozenset[str]) -> str:
    # Imported late, so that a project with no such script starts sooner.
    from posture.deploy.readers.docker.excerpts import excerpt

    return excerpt(script, lambda part: shell.changes_the_sandbox(part) or _names_any(part, names))


def _conditions_for(kept: Sequence[Text], commands: Sequence[Text]) -> Iterator[Text]:
    """Leave out the tests of a whole `if` that neither holds a kept command nor can keep one from running."""
    block: list[Text] = []
    depth = 0
    for command in commands:
        block.append(command)
        depth += bool(_OPENS.match(command)) - (command == "fi")
        if depth <= 0:
            is_idle = command == "fi" and not any(each in kept or _DIVERTS.search(each) for each in block)
            yield from () if is_idle else filter(_CONDITION.match, block)
            block, depth = [], 0
    yield from filter(_CONDITION.match, block)


def _bare(command: Text) -> Text:
    return with_value(command, _RUNNER.sub("", command))


def _names_any(text: str, names: Container[str]) -> bool:
    return any(posixpath.basename(word) in names for word in WORD.findall(text))


def _without_other_programs(command: Text, names: set[str]) -> Text:
    """One `COPY` or `chown` often lists many scripts, of which only some are watched."""
    *words, last = _PLAIN_COPY_OPTION.sub("", command.replace("\\\n", " ")).split()
    is_copy = command.startswith(("COPY ", "ADD "))
    other = re.compile("[^-]" if is_copy else r".*(\.sh$|\.py$|/s?bin/.)")
    kept = (each for each in words[1:] if not other.match(each) or _names_any(each, names))
    # A script is watched by its name, so its folder in the repository may change.
    kept = (posixpath.basename(each) if is_copy and each.endswith(".sh") else each for each in kept)
    is_other = not is_copy and other.match(last) and not _names_any(last, names)
    return with_value(command, " ".join([*words[:1], *kept, "" if is_other else last]))
