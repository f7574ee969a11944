"""What `diff` watches in the rest of a script: every command that is not known to be harmless."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict, Unpack

from posture.deploy.model.facts import Fact, protection
from posture.deploy.model.grants import Grant
from posture.deploy.model.watched import WatchedCondition, WatchedFiles, WatchedText
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.options import is_option
from posture.deploy.parsing.placeholders import BLANK, Filled, as_written, shown
from posture.deploy.readers.command import table
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.effects import (
    condition_note,
    effect_of,
    folder_of,
    overlaps,
    path_from,
    paths_in,
    readable,
    text_of,
    without_versions,
    written_by,
)
from posture.deploy.readers.command.forms import Merged
from posture.deploy.readers.command.launcher import Launcher, Site
from posture.deploy.readers.command.shell.commands import STOPS_ON_ERROR, UMASK
from posture.deploy.readers.command.shell.flow import negated
from posture.deploy.readers.command.shell.values import rendered, span_of
from posture.deploy.readers.common.commands import changes_the_sandbox, without_messages
from posture.deploy.readers.docker.placed import Placed, files_named_in
from posture.deploy.readers.docker.tasks import tasks_run_by
from posture.findings import Span
from posture.syntax.tree import Text, text_at

_MOST_PATHS = 400
_PROGRAM_NAME = re.compile(r"[a-z][a-z0-9._-]{0,30}")
_PASSING_EVERY_VARIABLE = ("--env-host", "--keep_env")
_USUAL_PATH = re.compile(r"(?:(?:/usr(?:/local)?)?/s?bin:?)*(?:\$\{PATH\}.*)?")
_PLACEHOLDER = re.compile(r"\$\{[^{}]+\}")
_IS_A_TEST = re.compile(r"(?:! )?(?:\[ |\(\(|test |grep |echo |[${].* in )")
_CHECKS_THE_CALLER = re.compile(r"\bE?UID\b|\bid -u|whoami")
# A comparison with a pattern, a path or a number, and not a test that something is set or exists.
_CHECKS_A_VALUE = re.compile(
    r" =~ | (?:!?=|in|but) (?:\S*[/~]|\S+\*|\*\S)|\} -[gl][te] |\[ (?:! )?-[LhOG] |\bgrep "
)
_SETS_UP_A_SANDBOX = re.compile(
    r"--(?:net|network|internal|read-only|cap-drop|security-opt|pids-limit|privileged)\b"
    r"|\b(?:network|volume) create"
)
_FILE_OF_SETTINGS = re.compile(r"(?m)(?:seccomp=|^(?:--env-file|--config|--seccomp_policy|-[CP])[=\n])(.+)")
_TAKING_A_PATH_INSIDE = re.compile(
    r"-[wTD]|--(?:tmpfs\w*|dir|workdir|chdir|cwd|proc|dev|remount-ro|entrypoint)"
)


class Manner(TypedDict, total=False):
    only_gives: bool
    only_takes: bool


def watched_text(label: str, reason: str, pieces: Iterable[Text], **manner: Unpack[Manner]) -> Iterator[Fact]:
    if found := tuple(pieces):
        yield WatchedText(
            label=label, pieces=found, language="txt", reason=reason, span=found[0].span, **manner
        )


def watched_list(
    label: str, reason: str, entries: Iterable[Text], span: Span, **manner: Unpack[Manner]
) -> WatchedText:
    """Watch a list that may be empty. It is harmless for the whole to come or go, since a grant does too."""
    pieces = (text_at(label, span), *entries)
    return WatchedText(
        label=label,
        pieces=pieces,
        language="txt",
        is_protection=True,
        may_go=True,
        reason=reason,
        span=span,
        **manner,
    )


def watched_tasks(launcher: Launcher, call: Call) -> Iterator[Fact]:
    """Watch what a call to make, npm or the like runs, if that speaks of a sandbox."""
    placed = [Placed(each, "") for each in (launcher.shell.folder or ".", ".")]
    for name, task in tasks_run_by(call.line, placed, launcher.shell.inputs.files):
        if _SETS_UP_A_SANDBOX.search(commands := without_messages(task)) or changes_the_sandbox(commands):
            yield WatchedText(
                label=f"the task {shown(name)}",
                pieces=(text_at(without_versions(task), task.span),),
                is_protection=True,
                reason="it starts a sandbox, or sets one up",
                span=call.name.span,
            )


def watched_conditions(launcher: Launcher, site: Site, merged: Merged) -> Iterator[Fact]:
    """Watch when a flag is added. One more test is harmless for a grant, and one fewer for a restriction."""
    shared, started = site.guards, site.forms[0].started
    found = dict(launcher.shell.guards_of_words)
    for call in site.forms:
        for word in call.words:
            if word.text.span.line >= call.name.span.line:
                found.setdefault(word.text.span, {tuple(call.started.guards): None})
    # Only the lack of these options gives a grant, and it stands at the call.
    safeguards = {
        word.span: word for call in site.forms for word in call.texts if table.SAFEGUARD.fullmatch(word)
    }
    restricted = [
        Fact(reason=f"it has `{word}`", span=span)
        for span, word in safeguards.items()
        if any(word not in each.texts for each in site.forms)
    ]
    for facts, gives in (
        (merged.sometimes_given, True),
        ([*restricted, *merged.sometimes_restricted], False),
    ):
        by_label: dict[str, dict[frozenset[str], Span]] = {}
        for span, fact in {each.span: each for each in reversed(facts)}.items():
            # One variable can hold several words, and the first of them has the place.
            before = (
                each
                for each in found
                if (each.source, each.line) == (span.source, span.line) and each.column <= span.column
            )
            place = max(before, key=lambda each: each.column, default=span)
            label = f"for {fact.value}" if isinstance(fact, Grant) else f"under which {fact.reason}"
            own = (frozenset(each).difference(shared) for each in found.get(place, ()))
            by_label.setdefault(f"the condition {label}", {}).update(dict.fromkeys(filter(None, own), span))
        for label, every in by_label.items():
            ways = [frozenset(readable(started, test) for test in each) for each in every]
            yield WatchedCondition(
                label=label,
                ways=frozenset(ways or [frozenset()]),
                only_takes=not gives,
                reason="it decides when that applies",
                span=next(iter(every.values()), site.forms[0].name.span),
            )


class OtherCommands:
    """The commands around one sandbox. Calls to an engine are left to `Neighbours`."""

    def __init__(self, launcher: Launcher, site: Site) -> None:
        self._launcher, self._site, self._own = launcher, site, site.forms[0]
        reached = list(launcher.reached())
        last = max(index for index, (_, call) in enumerate(reached) if call is site.forms[-1])
        self._others = [(owner, call) for owner, call in reached if call.action != "run"]
        self._before = {id(call) for _, call in reached[:last]}
        self._guards = site.guards
        self._words_of_forms = [_base_names(call.texts) for call in site.forms]
        self._settings = {word for call in site.forms for word in _settings_of(call)}

    def watched(self, engine_calls: Sequence[Call]) -> Iterator[Fact]:
        """`engine_calls` are those that bear on the sandbox, so the files that they name do too."""
        calls = [call for _, call in self._others]
        yield from self._shaping_commands(calls)
        yield from self._unknown_commands()
        yield from self._file_commands(engine_calls)
        yield from self._checks(each for each in calls if id(each) in self._before and each.program == "exit")
        yield from self._inherited()
        yield from self._not_followed()

    def _shaping_commands(self, calls: list[Call]) -> Iterator[Fact]:
        """Watch the commands that set up a firewall or the like, with their order and their conditions."""
        for call in {id(each.started): each for each in calls if effect_of(each) == "shapes"}.values():
            started, when = call.started, "" if id(call) in self._before else ", once the sandbox has started"
            text = text_of(started, *condition_note("if", started.guards, self._guards), with_conditions=True)
            reason = "it can change the network, limits or policies around the code"
            yield from watched_text(name_of(call) + when, reason, [text])
            if started.variables.get(STOPS_ON_ERROR) and not started.context.may_fail:
                yield protection(f"the script stops if {shown(call.program)} fails", text.span)

    def _unknown_commands(self) -> Iterator[Fact]:
        pieces: dict[str, dict[Text, bool]] = {}
        for owner, call in self._others:
            is_the_code = self._runs_the_code(call)
            is_near = call.started.context.step == self._own.started.context.step
            if not (is_the_code or (is_near and effect_of(call) == "unknown")):
                continue
            inner, found = owner.script_run_by(call), owner.script_path(call)
            yield from watched_tasks(owner, call)
            if found and inner is None and not is_the_code:
                reason = "the script runs it outside the sandbox"
                yield WatchedFiles(
                    label=name_of(call), patterns=(found[0],), reason=reason, span=found[1].span
                )
            if inner and not is_the_code and all(effect_of(each) == "none" for _, each in inner.reached()):
                continue
            notes = condition_note("if", call.started.context.guards, self._guards)
            if is_the_code or "exec" in call.wrappers:
                own_guards = [*call.started.guards, *map(negated, call.started.guards)]
                notes += condition_note("unless", self._guards, own_guards)
            text = text_of(call.started, *notes, with_conditions=is_the_code)
            pieces.setdefault(name_of(call), {})[text] = is_the_code
        for label, own in pieces.items():
            reason = "it runs outside the sandbox, and could set it up or replace it"
            if any(own.values()):
                reason = "it runs the same program with no sandbox"
            yield from watched_text(label, reason, sorted(own), only_gives=all(own.values()))

    def _runs_the_code(self, call: Call) -> bool:
        """Tell whether the sandbox's own call ends with this command."""
        if call.action or call.program in ("exit", "true", "sleep"):
            return False
        words = _base_names([call.name, *call.texts])
        return any(form[-len(words) :] == words for form in self._words_of_forms)

    def _file_commands(self, engine_calls: Sequence[Call]) -> Iterator[Fact]:
        """Watch what writes to a path that the sandbox, or a watched command, uses."""
        used = {*table.SYSTEM_PATHS, *paths_in(self._own.started, self._settings)}
        writers: list[tuple[Call, list[str]]] = []
        for call in engine_calls:
            used |= _paths_named_by(call)
        for _, call in self._others:
            if (effect := effect_of(call)) in ("shapes", "unknown"):
                used |= _paths_named_by(call)
            elif paths := written_by(call, effect):
                writers.append((call, paths))
        written, copied, removed = list[Text](), list[Text](), list[Text]()
        # What is copied into such a path is used too. It is written before the copy, so the last comes first.
        for call, paths in reversed(writers):
            reached = set(table.SYSTEM_PATHS)  # With too many paths to compare, every write counts.
            if len(used) < _MOST_PATHS:
                reached = {each for path in paths for each in used if overlaps(path, each)}
            if effect_of(call) == "removes" and "/etc" not in reached:
                # To remove the whole of a folder only tidies up.
                if id(call) in self._before and any(
                    p.startswith(f"{each}/") for p in paths for each in reached
                ):
                    removed.append(text_of(call.started))
            elif reached and call.program in table.COPYING:
                # A file that is used by its name, such as a profile, may be a restriction.
                is_named = paths[-1] in reached and re.search(r"\w\.\w+$", paths[-1])
                is_setting = is_named or not reached.isdisjoint(table.SYSTEM_PATHS)
                (written if is_setting else copied).append(text_of(call.started))
                used |= {
                    path_from(call.started, as_written(each)) for each in call.texts if not is_option(each)
                }
            elif reached:
                written.append(text_of(call.started))
        reason = "the sandbox, or what sets it up, uses that path"
        yield from watched_text("what the script writes to files", reason, dict.fromkeys(reversed(written)))
        reason = "the code can read what is copied there"
        yield from watched_text("what the script copies", reason, sorted(set(copied)), only_gives=True)
        reason = "the code may get what is left there"
        yield from watched_text(
            "what the script deletes first", reason, sorted(set(removed)), only_takes=True
        )

    def _checks(self, exits: Iterable[Call]) -> Iterator[Fact]:
        """Watch the tests that end the script for some callers, or for some of the sandbox's settings."""
        inputs = {name for word in self._settings for name in _PLACEHOLDER.findall(word)}
        tests = {negated(test): call for call in exits for test in call.started.context.guards[-1:]}
        tests |= dict.fromkeys(self._own.started.context.guards, self._own)
        checks = {
            text_at(f"only if {readable(call.started, test)}", span_of(call.started.place))
            for test, call in tests.items()
            if _IS_A_TEST.match(test)
            if _CHECKS_THE_CALLER.search(test)
            or (_CHECKS_A_VALUE.search(test) and not inputs.isdisjoint(_PLACEHOLDER.findall(test)))
        }
        reason = "it refuses some callers, or some values of the sandbox's settings"
        yield from watched_text("a check before the sandbox starts", reason, sorted(checks), only_takes=True)

    def _inherited(self) -> Iterator[Fact]:
        """Watch what the call gets from the script in other ways than by its arguments."""
        for call in {id(each.started): each for each in self._site.forms}.values():
            started, span = call.started, call.name.span
            is_relative = any(re.search(r"(?:^|=)(?:\.|/?\$\{PWD\})", word) for word in self._settings)
            if is_relative and started.has_moved:
                moves = [text_at(readable(started, f"cd {folder_of(started)}"), span)]
                yield from watched_text(
                    "the folder that it starts in", "its relative paths start there", moves
                )
            if (mask := rendered(started.variables.get(UMASK, ()))) and not call.is_engine:
                yield protection(
                    "`umask` limits who may use its files", span, digest_of(mask.strip().lstrip("0"))
                )
        feeding = (
            each for _, each in self._others if each.program == "exec" or each.action in ("start", "attach")
        )
        inputs = (
            text_at(f"< {readable(call.started, each)}", call.name.span)
            for call in (*self._site.forms, *feeding)
            for each in call.started.context.inputs
            if each != "/dev/null"
        )
        yield from watched_text(
            "the sandbox's input", "the code, or its set-up, reads it", dict.fromkeys(inputs)
        )
        for call in self._site.forms:
            for name, value in call.exported():
                text = as_written(value) if value else ""
                if table.SHAPING_VARIABLE.fullmatch(name) and not (
                    name == "PATH" and _USUAL_PATH.fullmatch(text)
                ):
                    reason = "it can change what starts the sandbox"
                    yield from watched_text(f"the variable {shown(name)}", reason, [text_at(text, name.span)])
                elif isinstance(value, Filled) and not self._settings.isdisjoint(
                    [name, *_PASSING_EVERY_VARIABLE]
                ):
                    sources = (readable(call.started, f"${{{each}}}") for each in value.unset if each != name)
                    pieces = [text_at(each, name.span) for each in sources]
                    yield from watched_text(
                        f"the variable {shown(name)}", "the code is given it", pieces, only_gives=True
                    )
            yield from _wrappers(call)

    def _not_followed(self) -> Iterator[Fact]:
        """Watch as text what the follower gave up on, and the files that the sandbox's settings come from."""
        shell = self._launcher.shell
        texts = [text_at(text, span_of(place)) for place, text in shell.misread_texts.items()]
        if shell.has_given_up:
            texts = [text_at(each.source.text, Span(each.source, 1, 1)) for each in shell.scripts.values()]
        if texts:
            reason = "posture cannot follow it, and it may decide what the code is given"
            yield WatchedText(label="the script", pieces=tuple(texts), reason=reason, span=texts[0].span)
        origins, paths = [" ".join(self._settings)], list[str]()
        for text in origins:
            found = (own for name, own in shell.origin_texts.items() if name in text and own not in origins)
            origins += list(dict.fromkeys(found))
        for word in dict.fromkeys(
            re.findall(r"(?:\$\{PWD\})?[\w./-]+", " ".join(origins[1:]).replace(")/", " "))
        ):
            if (path := self._launcher.local_file(word)) and path not in shell.scripts:
                paths.append(path)
        # The caller's folder decides what a relative name means, so it may not be the file that was read.
        for call in self._site.forms:
            names = _FILE_OF_SETTINGS.findall("\n".join(map(as_written, call.texts[: call.setting_count])))
            named = files_named_in(" ".join(names), [Placed(".", "")], shell.inputs.files)
            paths += (each for each in named if each not in shell.inputs.opened and each not in paths)
        if paths:
            reason, span = "the sandbox's settings come from it", self._own.name.span
            yield WatchedFiles(label="what the script reads", patterns=tuple(paths), reason=reason, span=span)


def _base_names(words: Iterable[Text]) -> list[str]:
    return [posixpath.basename(as_written(each)) for each in words]


def _wrappers(call: Call) -> Iterator[Fact]:
    if call.user and not call.is_root:
        reason = "`sudo` or the like starts it as another account"
        yield protection(reason, call.user.span, digest_of(call.user))
    elif call.user and call.program == "docker":
        pieces = [text_at("sudo", call.user.span)]
        yield from watched_text(
            "`sudo`", "root may have another engine than its caller", pieces, only_gives=True
        )
    if call.timeout and call.program == "nsjail":
        yield protection("`timeout` ends it", call.timeout[1].span, str(call.timeout[0]))


def _settings_of(call: Call) -> Iterator[str]:
    """Yield the words that configure the sandbox, and that may name something on the host."""
    texts = call.texts[: call.setting_count]
    for before, word in zip(["", *texts], texts, strict=False):
        if not (
            _TAKING_A_PATH_INSIDE.fullmatch(before) or before in ("--name", "--label", "-l", "--hostname")
        ):
            yield as_written(word)


def _paths_named_by(call: Call) -> set[str]:
    return paths_in(call.started, [*map(as_written, (call.name, *call.texts)), *call.started.context.inputs])


def name_of(call: Call) -> str:
    """A word that stands where a program does may be part of a secret, unless it is a plain name."""
    is_plain = (
        _PROGRAM_NAME.fullmatch(call.program)
        and BLANK not in call.name
        and as_written(call.name) is call.name
    )
    return f"the command {shown(call.program)}" if is_plain else "a command"
