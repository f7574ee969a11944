"""The short brief: a note about one surface that its team could read in three minutes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from posture.publish import markdown
from posture.publish.brief_parts import quotations_words, signature
from posture.publish.wording.doubts import KNOWN_GAPS, boundary_doubts, is_disputed
from posture.publish.wording.summary import DRAFT
from posture.text import counted, joined
from posture.view.model import PublicChecklist, PublicEnvironment, PublicSurface, PublicView
from posture.view.prose import one_line

MOST_WORDS = 600
_MOST_ITEMS = 3
# The words that one passage of the spec may take. The first with which the letter fits is used.
_ALLOWANCES = (200, 140, 100, 70, 50, 35, 25, 15, 8, 3)
_LONGEST_NAME = 14
_LETTERS_PER_WORD = 12
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])|(?<=[。\uff01\uff1f])")
_PROVENANCE = re.compile(
    r"(?i:unofficial|model|generated|not been reviewed|third.party|outside)|\bAI\b|\bLLM\b"
)


class _Strength(NamedTuple):
    place: str | None
    """The environment's name, unless it is true of the whole surface."""
    title: str
    how: str
    """Markdown."""
    evidence: tuple[str, ...]


def letter_of(view: PublicView, surface_id: str, link: str | None) -> str:
    """`link` is the address of the surface's page."""
    for allowance in _ALLOWANCES:
        text = "\n\n".join(_Letter(view, view.surfaces[surface_id], link, allowance).blocks()) + "\n"
        if _length(text) <= MOST_WORDS:
            break
    return text


def _length(text: str) -> int:
    """By the strictest way of counting words. Letters count too, as some scripts have no spaces."""
    text = re.sub(r"\]\(\S+\)", "] x", text)
    return max(len(text.split()), len(re.findall(r"\w+", text)), len(text) // _LETTERS_PER_WORD)


def _shortened(text: str, allowance: int) -> str:
    """Whole sentences if any fits, and marked as cut."""
    text = one_line(text)
    if _length(text) <= allowance:
        return text
    start = text[: allowance * _LETTERS_PER_WORD]
    for breaks in (_SENTENCE_END, re.compile(" "), re.compile("")):
        ends = [found.start() for found in breaks.finditer(start) if found.start()]
        if fitting := [end for end in ends if _length(start[:end]) <= allowance]:
            return f"{start[: fitting[-1]]} …"
    return "…"


class _Letter:
    def __init__(self, view: PublicView, surface: PublicSurface, link: str | None, allowance: int) -> None:
        self._view = view
        self._surface = surface
        self._link = link
        self._allowance = allowance
        self._is_outside = surface.authority == "third-party"

    def blocks(self) -> Iterator[str]:
        surface, name = self._surface, self._name(self._surface.name)
        questions = list(dict.fromkeys(self._questions()))[:_MOST_ITEMS]
        yield f"# {name}: a short note"
        if self._view.draft:
            yield f"> **Draft.** {DRAFT}"
        yield "Hello,"
        if self._is_outside:
            yield (
                f"We have been reading about how {name} handles other people's code, and have written down "
                "what we understood. We would be grateful to hear what we have got wrong."
            )
        else:
            yield f"This is a short account of how {name} handles other people's code."
        yield "## What we think happens" if self._is_outside else "## What happens"
        yield self._prose(surface.summary)
        if strengths := self._praise():
            yield "## What is done well"
            yield markdown.bullets(strengths)
        if questions:
            count = ("One question", "Two questions", "Three questions")[len(questions) - 1]
            yield f"## {count}" + (" that we still have" if not self._is_outside else "")
            yield markdown.numbered(questions)
            if self._is_outside:
                yield 'A line in reply would help, and so would "we would rather not say".'
        yield "## How far to rely on this"
        yield " ".join(self._limits())
        if notice := self._notice():
            yield notice
        yield "Thank you for your time and your work," if self._is_outside else "Thank you for reading,"
        yield self._name(surface.owner.name) + self._contact()
        yield signature(replace(self._view, revision=None, stands_until=None))

    def _name(self, text: str) -> str:
        return markdown.unlinked(_shortened(text, min(self._allowance, _LONGEST_NAME)))

    def _prose(self, text: str) -> str:
        is_whole = _length(whole := markdown.prose(text, links=False)) <= self._allowance
        return whole if is_whole else markdown.prose(_shortened(text, self._allowance), links=False)

    def _contact(self) -> str:
        """Part of an address is no use, so one that is too long is left out."""
        contact = (self._surface.owner.contact or "").removeprefix("mailto:")
        return f" ({markdown.unlinked(contact)})" if 0 < _length(contact) <= self._allowance else ""

    def _page_link(self) -> str | None:
        if self._link:
            return markdown.link("the full description", self._link)
        revision = self._view.revision
        return (
            markdown.link("the full description's source", revision.url)
            if revision and revision.url
            else None
        )

    def _praise(self) -> list[str]:
        """With no page to link to, the first point that cites a source has the one link."""
        is_linked = self._page_link() is not None
        by_label: dict[str, list[str]] = {}
        for strength in _strengths(self._surface, self._view.checklist):
            words = by_label.setdefault(self._name(strength.place or strength.title), [])
            # A sentence that was cut short could lose its caveat.
            is_whole = strength.how and _length(strength.how) <= self._allowance
            words.append(
                strength.how
                if is_whole
                else markdown.sentence(self._name(strength.title))
                if strength.place
                else "In place."
            )
            urls = [url for key in strength.evidence if (url := self._surface.evidence[key].url)]
            if urls and not is_linked:
                words.append(f"({markdown.link('Source', urls[0])}.)")
                is_linked = True
        return [f"**{label}:** {' '.join(words)}" for label, words in by_label.items()]

    def _questions(self) -> Iterator[str]:
        """The spec's own, in its order; then required controls that nobody could answer, where code runs."""
        yield from map(self._prose, self._surface.open_questions[:_MOST_ITEMS])
        environments = sorted(self._surface.environments.values(), key=lambda each: each.execution != "runs")
        asked = set()
        for environment in environments:
            for name, answer in environment.controls.items():
                control = self._view.checklist.controls[name]
                is_open = answer.status in ("unknown", "unanswered") and answer.required
                if is_open and control.level == "must" and control.layer not in asked:
                    asked.add(control.layer)
                    place = f"**{self._name(environment.name)}:** " if len(environments) > 1 else ""
                    yield place + markdown.unlinked(_shortened(control.question, self._allowance))

    def _limits(self) -> Iterator[str]:
        surface = self._surface
        environments = surface.environments.values()
        counts = sum((Counter(each.counts) for each in environments), Counter[str]())
        # What it inherits is known as `surface/id`, and belongs in that surface's letter.
        own = {key: item for key, item in surface.evidence.items() if "/" not in key}
        if quotations := quotations_words([replace(surface, evidence=own)]):
            yield quotations
        yield "Each statement rests on our word, unless the full description says that it was checked."
        running = [each for each in environments if each.execution != "parsed"]
        if running and not any(each.depth for each in running):
            yield "We know of nothing that counts as a barrier around the running code."
        if any(boundary_doubts(boundary) for each in environments for boundary in each.boundaries):
            yield "An advisory, or a configuration that was not read, puts a boundary in doubt."
        if counts["contradicted"]:
            yield f"Evidence contradicts {counted(counts['contradicted'], 'answer')}."
        if surface.review_stale:
            yield f"It was last reviewed on {surface.reviewed}, and a new review is overdue."
        omissions = {
            "the details": True,
            "the gaps": any(counts[status] for status in KNOWN_GAPS),
            "what we do not know": counts["unknown"]
            or counts["unanswered"]
            or any(each.run_by for each in environments),
            "the answers that are withheld": counts["withheld"],
        }
        left_out = f"This note leaves out {joined(name for name in omissions if omissions[name])}"
        link = self._page_link()
        yield f"{left_out}; see {link}." if link else f"{left_out}. We will gladly send the full description."

    def _notice(self) -> str:
        """If it must be cut, the sentences that say who wrote it come first."""
        text = " ".join(self._surface.notices)
        allowance = max(self._allowance, 70)
        if _length(text) > allowance:
            sentences = sorted(
                _SENTENCE_END.split(one_line(text)), key=lambda each: not _PROVENANCE.search(each)
            )
            caveat = "This is unofficial. " if self._is_outside else ""
            text = caveat + _shortened(" ".join(sentences), allowance)
        return markdown.prose(text, links=False)


def _strengths(surface: PublicSurface, checklist: PublicChecklist) -> list[_Strength]:
    """Environments take turns, so that one does not stand for all. Barriers fill the places left."""
    named = [
        (each, each.name if len(surface.environments) > 1 else None) for each in surface.environments.values()
    ]
    # Where code runs with no barrier, praise would mislead.
    named = [(each, place) for each, place in named if each.depth != 0 or each.execution == "parsed"]
    enforced = [_enforced_in(each, place, checklist) for each, place in named]
    # An answer that environments share is credited to the first of them.
    first = {each.how or each.title: each for strengths in reversed(enforced) for each in reversed(strengths)}
    found = [first[each.how or each.title] for turn in zip_longest(*enforced) for each in turn if each]
    found += [each for environment, place in named for each in _barriers_in(environment, place)]
    distinct: dict[str, _Strength] = {}
    for strength in found:
        distinct.setdefault(strength.how or strength.title, strength)
    return list(distinct.values())[:_MOST_ITEMS]


def _enforced_in(
    environment: PublicEnvironment, place: str | None, checklist: PublicChecklist
) -> list[_Strength]:
    """Those with evidence come first. Layers take turns, in the checklist's order."""
    ranked, taken = [], Counter[tuple[object, ...]]()
    for name, answer in environment.controls.items():
        control = checklist.controls[name]
        if answer.status == "enforced" and not is_disputed(answer):
            rank = (bool(answer.inherited_from), answer.assurance == "asserted", control.level != "must")
            order = (*rank, taken[*rank, control.layer])
            taken[*rank, control.layer] += 1
            where = None if answer.written_in == "surface" and not answer.inherited_from else place
            how = markdown.how_of(answer, links=False)
            ranked.append((order, _Strength(where, control.title, how, answer.evidence)))
    return [strength for _, strength in sorted(ranked, key=lambda pair: pair[0])]


def _barriers_in(environment: PublicEnvironment, place: str | None) -> Iterator[_Strength]:
    for boundary in environment.boundaries:
        if boundary.barrier and boundary.how and not boundary_doubts(boundary):
            how = markdown.sentence(markdown.prose(boundary.how, links=False))
            yield _Strength(place, boundary.name, how, boundary.evidence)
