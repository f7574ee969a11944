"""What `posture init` says of the repository: where other people's code seems to run, and how to go on."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from posture.authoring.companions import companions
from posture.authoring.draft import Draft
from posture.authoring.ranking import Candidate, is_a_test, rank, with_target
from posture.authoring.telling import from_here, wrapped
from posture.deploy.config import Configs
from posture.deploy.parts import Part
from posture.deploy.searching import paths_around
from posture.files.disk import DiskFiles, to_native
from posture.text import counted, joined

_MOST_FILES_SEARCHED = 20_000
_MOST_SHOWN = 5
_MOST_OF_ONE_KIND = 2
_MOST_REASONS = 3
_LOWEST_LIKELY_SCORE = 3


def suggestions(root: Path, draft: Draft) -> Iterator[str]:
    configs = Configs(DiskFiles.of_project(root))
    paths = paths_around(root)
    searched = paths[:_MOST_FILES_SEARCHED]
    candidates, parts = rank(configs, searched)
    shown = [with_target(configs, each) for each in _best(candidates)]
    if not shown:
        yield wrapped(
            "Found no sandbox here: no deployment file that posture reads, no code that calls a container's "
            "or a hosted sandbox's SDK, and no Terraform. If a file does set one up, name it:"
            f"\nposture init {draft.id} --from opaque FILE"
        )
    elif shown[0].score >= _LOWEST_LIKELY_SCORE:
        yield "Other people's code seems to run here, likeliest first. Each command fills in the draft."
    else:
        yield "Nothing here shows where other people's code runs. If it is one of these, run its command."
    for number, candidate in enumerate(shown, 1):
        watched = companions(configs, candidate, searched, parts)
        words, command = _described(root, candidate, watched), _command(root, draft, candidate, watched)
        yield wrapped(f"{words}\n{command}", f"  {number}. ")
    if any(each.part for each in shown):
        yield "posture does not read code or Terraform, but `opaque` stops every change to it for a review."
    if len(shown) > 1:
        yield "If one sandbox is inside another, give both `--from` options in one command, innermost first."
    yield from map(wrapped, _other_recipes(root, candidates, shown))
    if len(paths) > _MOST_FILES_SEARCHED:
        yield f"Only the {counted(_MOST_FILES_SEARCHED, 'file')} nearest the top were searched."


def _best(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Choose those with a real sign, or else any. Near copies of one thing do not crowd out the rest."""
    lowest = max(_LOWEST_LIKELY_SCORE, candidates[0].score // 3) if candidates else 0
    likely = [each for each in candidates if each.score >= lowest]
    seen: Counter[object] = Counter()
    chosen = []
    for each in likely or [each for each in candidates if each.score >= 0] or candidates:
        kind = each.part or each.request.format
        seen[kind] += 1
        if seen[kind] <= _MOST_OF_ONE_KIND:
            chosen.append(each)
    return chosen[:_MOST_SHOWN]


def _described(root: Path, candidate: Candidate, watched: Mapping[str, str]) -> str:
    request, part = candidate.request, candidate.part
    place = _typed(root, request.paths[0]) + (f", {request.target}" if request.target else "")
    reasons = [*([f"it is {part.what}"] if part else []), *candidate.reasons][:_MOST_REASONS]
    sentences = [f"{place}: {joined(reasons)}." if reasons else f"{place}."]
    if watched:
        sentences.append(
            f"Watch {joined(f'{_typed(root, path)} ({what})' for path, what in watched.items())}."
        )
    if candidate.remark:
        sentences.append(candidate.remark)
    if part:
        sentences.append(_recipe(part))
    return " ".join(sentences)


def _recipe(part: Part) -> str:
    return f'See "{part.recipe}" in the manual\'s recipes.md.'


def _command(root: Path, draft: Draft, candidate: Candidate, watched: Iterable[str]) -> str:
    request = candidate.request
    words = ["posture", "init", draft.id, "--from", request.format]
    words += (_typed(root, path) for path in request.paths)
    if request.target:
        words += ["--target", request.target]
    if watched:
        words += ["--watch", *(_typed(root, path) for path in watched)]
    if draft.acceptor:
        words += ["--accept-gaps", draft.acceptor.name, str(draft.acceptor.until)]
    return shlex.join(words)


def _other_recipes(root: Path, candidates: Sequence[Candidate], shown: Sequence[Candidate]) -> Iterator[str]:
    said = {each.part.recipe for each in shown if each.part}
    for each in candidates:
        if each.part and each.part.recipe not in said and not is_a_test(each.path):
            said.add(each.part.recipe)
            yield f"There is also {each.part.what}, in {_typed(root, each.path)}. {_recipe(each.part)}"


def _typed(root: Path, path: str) -> str:
    # `./` keeps a name that starts with a hyphen from being read as an option.
    return re.sub("^-", "./-", from_here(root / to_native(path)))
