"""An HTML file's frames, with its content security policy."""

from posture.deploy.model.facts import Doubt, Fact, follows, unknown
from posture.deploy.model.fields import Field
from posture.deploy.reader import Inputs, Reader, Reading
from posture.deploy.readers.web.frame import address_of, frame_facts, runs_scripts_as_the_page, settings_of
from posture.deploy.readers.web.page import Page, read_page
from posture.deploy.readers.web.policy import policy_facts
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Text


class WebReader(Reader):
    judges = (Field.ORIGIN, Field.EGRESS)

    def __init__(self, inputs: Inputs) -> None:
        source = inputs.only_source("a page")
        if not source.text.strip():
            raise InputError("the file is empty", "name the page that holds the frame", Span(source))
        self._page = read_page(source, inputs.variables)
        if not self._page.frames:
            fix = "name the page that holds it; if a script makes the frame, bind that script as `opaque`"
            raise InputError(f"{source.path} has no `<iframe>`", fix, Span(source))
        self._numbered = {f"iframe-{n}": frame for n, frame in enumerate(self._page.frames, 1)}
        self._frames: dict[str, Map] = {}
        for number, frame in self._numbered.items():
            name = str(frame.get("id", ""))
            self._frames[number if not name or name in self._frames or name in self._numbered else name] = (
                frame
            )
        self._policy = list(policy_facts(self._page.policies, "the page", self._page.frames[0].span))
        self._with_page_origin = [
            frame for frame in self._page.frames if runs_scripts_as_the_page(frame, self._page)
        ]

    def targets(self) -> list[str]:
        return list(self._frames)

    def spellings(self) -> list[str]:
        return [*self._frames, *self._numbered]

    def find(self, target: str) -> str | None:
        frame = self._numbered.get(target, self._frames.get(target))
        return next((name for name, each in self._frames.items() if each is frame), None)

    def twins(self, target: str) -> list[str]:
        address = address_of(self._frames[target])
        return [name for name, each in self._frames.items() if name != target and address_of(each) == address]

    def read(self, target: str) -> Reading:
        frame, page = self._frames[target], self._page
        own = _own_policies(frame)
        reason = (
            "a content security policy does not stop navigation, and the server's headers are not in the file"
        )
        place = page.policies[0].span if page.policies else frame.span
        facts: list[Fact] = [
            *frame_facts(frame, page),
            *self._script_doubts(frame, page),
            *self._policy,
            *policy_facts(own, "the frame", frame.span),
            follows(Field.EGRESS, reason, place),
        ]
        policies = [
            [sorted(part.split() for part in each.split(";") if part.strip()) for each in side]
            for side in (page.policies, own)
        ]
        return Reading(frame.span, facts, [settings_of(frame), policies, page.base, bool(page.scripts)])

    def _script_doubts(self, frame: Map, page: Page) -> list[Doubt]:
        places = [*page.scripts, *(each.span for each in self._with_page_origin if each is not frame)]
        reason = "the page runs scripts, which can change the frame's `sandbox` or its source"
        doubts = [unknown(Field.ORIGIN, reason, place) for place in places[:1]]
        reason = "a script in the page names `sandbox`, so it may set the frame's tokens"
        return doubts + [unknown(Field.ORIGIN, reason, span, text) for span, text in page.sandbox_lines]


def _own_policies(frame: Map) -> list[Text]:
    """What the page demands of the frame's content, and what content written into the page sets itself."""
    policies = [policy for policy in [frame.get("csp")] if isinstance(policy, Text)]
    if isinstance(content := frame.get("srcdoc"), Text):
        inner = read_page(Source(content.span.path, content), {}, content.span)
        policies += inner.policies
    return policies
