"""What a Dockerfile says of the image that it builds: its user, its variables and its base images."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from posture.deploy.model.facts import Fact, Unpinned, known, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.watched import WatchedFiles
from posture.deploy.parsing import bounds
from posture.deploy.parsing.placeholders import (
    BLANK,
    Filled,
    filled,
    is_unset,
    refuse_long_value,
    shown,
    with_value,
)
from posture.deploy.reader import Inputs, beside
from posture.deploy.readers.common.commands import commands_in
from posture.deploy.readers.common.containers import image_facts, repository_of
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.docker.placed import Placed
from posture.deploy.readers.docker.surroundings import Image, Recipe
from posture.findings import InputError, Source, Span
from posture.patterns import regex
from posture.syntax.tree import Node, Text, seq_of, text_at

INSTRUCTIONS = 5000
STAGES = 256
_KNOWN = """
    ADD ARG CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL MAINTAINER ONBUILD RUN SHELL STOPSIGNAL USER
    VOLUME WORKDIR
"""
_DIRECTIVE = regex(r"\s*+#\s*+(syntax|escape|check)\s*+=(.+)", re.IGNORECASE)
_STOCK_SYNTAX = ("docker/dockerfile", "docker/dockerfile-upstream")
_WORD = regex(r"""(?>(?:"(?>(?:[^"\\]++|\\.)*)"|'[^']*+'|\\.|[^\s])+)""")
_HEREDOC = regex(r"[0-9]*<<(-?)([^<]*)")
_PIECE = regex(r"""\\(.)|(['"])|\$(\w+)|\$\{(\w+)(?:(:?[-+])([^${}'"\\]*+))?\}|(\$\{)""")
_STARTS = ("ENTRYPOINT", "CMD")
_SCRIPT = regex(r"(?:--\S+ +)*<<\S+(?: +\S*sh(?: +-\w+)*)? *\n(.*)\n[^\n]*", re.DOTALL)
_COPIES_FROM = regex(r"--from=(.+)|--mount=(?:.*,)?from=([^,]+).*", re.IGNORECASE)


class Build(NamedTuple):
    span: Span
    """Where the bound file asks for it."""
    target: Text | None = None
    arguments: Mapping[str, Text | None] = {}
    """One that is None comes from the host, if it is set there."""
    contexts: Collection[str] = ()
    """The names of further build contexts. Each stands in for the image or stage of that name."""
    context: str | None = None
    """The folder that `COPY` starts from, if it is in the repository."""


class _Instruction(NamedTuple):
    keyword: str
    words: list[Text]
    text: Text
    """All that follows the keyword, with its line breaks and here-documents."""


@dataclass
class _Stage:
    name: str
    base: Text
    parent: "_Stage | None"
    user: Text | None = None
    variables: dict[str, Text] = field(default_factory=dict)
    environment: dict[str, Text] = field(default_factory=dict)
    copies_from: list[Text] = field(default_factory=list)
    has_triggers: bool = False
    has_metadata: bool = False
    instructions: list[_Instruction] = field(default_factory=list)
    """Its own, after those of the stages that it comes from."""


def built_image(inputs: Inputs, path: str | None, build: Build) -> Image:
    """Read the Dockerfile at `path`, which is None if it is not in the repository."""
    if path is None:
        return unread_image("is not in these files", build.span)
    try:
        return image_from(inputs.read(path, encoding="utf-8"), build)
    except InputError as error:
        image = unread_image(f"could not be read ({error.message})", build.span)
        reason = "posture cannot read it, and it decides who the code is"
        whole = WatchedFiles(
            label="its Dockerfile", patterns=(path,), may_go=True, reason=reason, span=build.span
        )
        return image._replace(facts=[*image.facts, whole])


def unread_image(why: str, span: Span, likely: Image | None = None) -> Image:
    """The `likely` image confirms nothing, but its Dockerfile is still watched."""
    reason = f"its image is built from a Dockerfile that {why}"
    return Image(
        [unknown(Field.IMAGES, reason, span)], doubt=reason, recipe=likely.recipe if likely else Recipe()
    )


def image_from(source: Source, build: Build) -> Image:
    """Raise InputError for a Dockerfile that the builder would refuse, or might read in another way."""
    stages = _stages(list(_instructions(source)), build)
    final = stages[-1]
    if build.target:
        named = [stage for stage in stages if stage.name == build.target.lower()]
        if not named:
            raise _unreadable(f"it has no stage {shown(build.target)}", build.span)
        final = named[-1]
    names = {repository_of(name).lower() for stage in stages for name in (stage.name, stage.base)}
    if names & {repository_of(name).lower() for name in build.contexts}:
        raise _unreadable("a build context replaces one of its images or stages", build.span)
    facts = list(_pins(stages, final))
    for name, value in final.environment.items():
        facts += variable_facts(name, value, value.span)
    root, doubt = final, ""
    while root.parent:
        root = root.parent
    if is_unset(build.target) or any(is_unset(stage.base) and stage.parent for stage in stages):
        doubt = "a placeholder chooses which stages of its Dockerfile are built"
        facts.append(unknown(Field.IMAGES, doubt, build.span))
    recipe = _recipe(stages, final, build)
    return Image(facts, final.user, doubt, None if final.has_metadata or doubt else root.base, recipe)


def _recipe(stages: list[_Stage], final: _Stage, build: Build) -> Recipe:
    starts = {each.keyword: _command_of(each) for each in final.instructions if each.keyword in _STARTS}
    steps = [
        [with_value(each.text, f"{each.keyword} {each.text}")]
        if each.keyword != "RUN"
        else list(commands_in(_command_of(each)))
        for each in final.instructions
        if each.keyword in ("RUN", "COPY", "ADD")
    ]
    # A file can reach the image through any stage.
    copies = {id(each): (each, stage) for stage in stages for each in stage.instructions}
    copied = [
        placed
        for each, stage in copies.values()
        if each.keyword in ("COPY", "ADD") and build.context is not None
        for placed in _copied(each, stage, build.context)
    ]
    return Recipe(
        steps, copied, starts.get("ENTRYPOINT"), starts.get("CMD"), final.variables, build.arguments
    )


def _command_of(instruction: _Instruction) -> Node:
    text = instruction.text
    with suppress(ValueError, RecursionError):
        if isinstance(words := json.loads(text.replace("\\\n", "")), list):
            return seq_of(text.span, (text_at(str(word), text.span) for word in words))
    script = _SCRIPT.fullmatch(text)
    return text_at(f"\n{script[1]}", text.span) if script else text


def _copied(instruction: _Instruction, stage: _Stage, context: str) -> Iterator[Placed]:
    if any(word.lower().startswith("--from=") for word in instruction.words):
        return
    names = (_expanded(word, stage.variables).strip("[],") for word in instruction.words)
    *sources, target = [name for name in names if name and not name.startswith("--")] or [""]
    for source in sources:
        if not (source.startswith("<<") or "://" in source or BLANK in source):
            yield Placed(beside(f"{context}/", source.lstrip("/") or "."), target)


def _unreadable(why: str, span: Span) -> InputError:
    return InputError(why, "check the Dockerfile", span)


def _instructions(source: Source) -> Iterator[_Instruction]:
    lines = source.text.split("\n")
    escape, count = _escape_in(lines, source), 0
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if _is_comment(line):
            continue
        parts = [line]
        while parts[-1].rstrip(" \t").endswith(escape):
            parts[-1] = parts[-1].rstrip(" \t")[:-1]
            if parts[-1].endswith(escape):
                raise _unreadable(f"builders differ on whether line {number} goes on", Span(source, number))
            parts.append(next((more for _, more in numbered if not _is_comment(more)), ""))
        span, count = Span(source, number), count + 1
        bounds.at_most(INSTRUCTIONS, count, "instructions in one Dockerfile", span)
        bounds.at_most(1 << 16, sum(map(len, parts)), "characters in one instruction", span)
        keyword, *words = [text_at(word, span) for word in _WORD.findall("".join(parts))] or [
            text_at("", span)
        ]
        if keyword.upper() not in _KNOWN.split():
            raise _unreadable(f"line {number} starts with no instruction that posture knows", span)
        last = number + len(parts) - 1
        if keyword.upper() in ("RUN", "COPY", "ADD", "ONBUILD"):
            for strips_tabs, end in _heredocs(words):
                ends = (row for row, more in numbered if (more.lstrip("\t") if strips_tabs else more) == end)
                if not (last := next(ends, 0)):
                    raise _unreadable(f"the here-document at line {number} never ends", span)
        text = "\\\n".join(parts).lstrip()[len(keyword) :].lstrip(" \t")
        text = "\n".join([text, *lines[number + len(parts) - 1 : last]])
        yield _Instruction(keyword.upper(), words, text_at(text, span))


def _is_comment(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _escape_in(lines: list[str], source: Source) -> str:
    escape = "\\"
    for line in lines[lines[0].startswith("#!") :]:
        if not (directive := _DIRECTIVE.fullmatch(line)):
            break
        name, value = directive[1].lower(), directive[2].strip()
        if name == "escape" and value == "`":
            escape = value
        elif name == "syntax" and repository_of(value) not in _STOCK_SYNTAX:
            raise _unreadable("its `syntax` names another language", Span(source))
    return escape


def _heredocs(words: list[Text]) -> Iterator[tuple[bool, str]]:
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if (found := _HEREDOC.fullmatch(word)) and (end := found[2] or following):
            yield bool(found[1]), re.sub("[\"'\\\\]", "", end)


def _stages(instructions: list[_Instruction], build: Build) -> list[_Stage]:
    stages: list[_Stage] = []
    shared: dict[str, Text] = {}
    for instruction in instructions:
        keyword, words, _ = instruction
        if keyword == "FROM":
            stages.append(_stage(words, stages, shared, build))
        elif keyword == "ARG":
            _declare(words, stages[-1] if stages else None, shared, build)
        elif stages and words:
            _apply(keyword, words, stages[-1])
            stages[-1].instructions.append(instruction)
    if not stages:
        raise _unreadable("it has no `FROM`", build.span)
    return stages


def _stage(words: list[Text], earlier: list[_Stage], shared: Mapping[str, Text], build: Build) -> _Stage:
    bounds.at_most(STAGES, len(earlier) + 1, "stages in one Dockerfile", build.span)
    words = [word for word in words if not word.startswith("--")]
    if len(words) not in (1, 3):
        raise _unreadable("a `FROM` is not `FROM IMAGE [AS NAME]`", build.span)
    base = _expanded(words[0], shared)
    parent = next((stage for stage in reversed(earlier) if stage.name == base.lower() != ""), None)
    stage = _Stage(words[2].lower() if words[1:] else "", base, parent)
    if parent:
        stage.user = None if parent.has_triggers else parent.user
        stage.variables, stage.environment = dict(parent.variables), dict(parent.environment)
        stage.instructions = list(parent.instructions)
        stage.has_metadata = parent.has_metadata or parent.has_triggers
    return stage


def _declare(words: list[Text], stage: _Stage | None, shared: dict[str, Text], build: Build) -> None:
    variables = stage.variables if stage else shared
    for word in words:
        name, equals, default = word.partition("=")
        value = _expanded(text_at(default, word.span), variables) if equals else shared.get(name)
        if name in build.arguments:
            given = build.arguments[name]
            value = filled(word, value or BLANK, {}, [name], 0) if given is None else given
        if stage and stage.environment.get(name, value) != value:
            # Builders differ on whether an `ARG` beats an earlier `ENV`.
            value = filled(word, BLANK, {}, [name], 0)
        if value is not None:
            variables[name] = value


def _apply(keyword: str, words: list[Text], stage: _Stage) -> None:
    if keyword == "USER":
        stage.user = _expanded(words[0], stage.variables)
    elif keyword == "ENV":
        is_old_form = "=" not in words[0]
        pairs = [f"{words[0]}={' '.join(words[1:])}"] if is_old_form else words
        values = {
            name: _expanded(text_at(value, words[0].span), stage.variables, is_variable=True)
            for name, _, value in (pair.partition("=") for pair in pairs)
        }
        stage.environment |= values
        stage.variables |= values
    elif keyword == "ONBUILD":
        stage.has_triggers = True
    elif keyword == "LABEL":
        stage.has_metadata |= any("devcontainer" in word or "$" in word.partition("=")[0] for word in words)
    for word in words if keyword in ("COPY", "RUN") else ():
        if not word.startswith("--"):
            break
        if found := _COPIES_FROM.fullmatch(word):
            stage.copies_from.append(_expanded(text_at(found[1] or found[2], word.span), stage.variables))


def _expanded(word: Text, variables: Mapping[str, Text], *, is_variable: bool = False) -> Text:
    """A name that the file does not set may come from the base image. For a variable, that is no secret."""
    given: dict[str, str] = {}
    unset: list[str] = []
    quote, length = "", 0

    def piece(found: re.Match[str]) -> str:
        nonlocal quote, length
        if found[2] and quote in ("", found[2]):
            quote = "" if quote else found[2]
            return ""
        if found[2] or quote == "'":
            return found[0]
        if found[1]:
            return found[1]
        name, operator = found[3] or found[4] or "in its Dockerfile", found[5] or ""
        value = variables.get(name)
        if isinstance(value, Filled):
            given.update(value.given)
            unset.extend(value.unset)
        if value is None or (BLANK in value and not is_unset(value)):
            unset.extend([] if is_variable else [name])
            return found[6] if operator.endswith("-") and not is_variable else BLANK
        refuse_long_value(length := length + len(value), word)
        is_set = bool(value) or not operator.startswith(":")
        if operator.endswith("+"):
            return found[6] if is_set else ""
        return found[6] if operator and not is_set else value

    return filled(word, _PIECE.sub(piece, word), given, unset, 0)


def _pins(stages: list[_Stage], final: _Stage) -> Iterator[Fact]:
    yield known(
        Field.IMAGES, "every image that its Dockerfile builds on is pinned by digest", final.base.span
    )
    by_name = {name: stage for index, stage in enumerate(stages) for name in (str(index), stage.name) if name}
    needed, pending = set(), [final]
    while pending:
        if id(stage := pending.pop()) in needed:
            continue
        needed.add(id(stage))
        pending += filter(None, [stage.parent, *(by_name.get(name.lower()) for name in stage.copies_from)])
        images = [name for name in stage.copies_from if name.lower() not in by_name or is_unset(name)]
        for image in images if stage.parent else [*images, stage.base]:
            yield from image_facts(image) if image != "scratch" or is_unset(image) else ()
        if stage.parent and stage.parent.has_triggers:
            yield unknown(Field.IMAGES, "an `ONBUILD` in its Dockerfile can bring in more", stage.base.span)
    for stage in stages:
        is_image = id(stage) not in needed and stage.parent is None and stage.base != "scratch"
        is_earlier = stage.base.line < final.base.line
        if is_image and is_earlier and any(isinstance(fact, Unpinned) for fact in image_facts(stage.base)):
            reason = f"a stage that it seems not to use ({shown(stage.base)}) is not pinned by digest"
            yield unknown(Field.IMAGES, reason, stage.base.span)
