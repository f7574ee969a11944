"""A change in a customer's words. One that has no words here, such as a digest, is not published."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from posture.diff.change import PRESENT, Change
from posture.report.changes import what_changed
from posture.view.history.grouping import SOME_GRANT, grouped
from posture.view.history.lineage import Step
from posture.view.model import PublicChange, PublicView

# By aspect, or for a setting by its name. `{name}` is the subject, and `{moved}` is "from A to B".
_SENTENCES = {
    "depth": "The number of independent barriers went {moved}",
    "depth_checked": "The number of barriers that were checked went {moved}",
    "class": "The checklist now asks the questions for another kind of environment",
    "execution": "Whether the code runs went {moved}",
    "submitters": "Who can submit code went {moved}",
    "authority": "Whose account this is went {moved}",
    "review_days": "The number of days between reviews went {moved}",
    "publish_advisories": "Whether advisories are published went {moved}",
    "advisories": "Other sources of advisories are searched",
    "entries": "The number of things that are out of scope went {moved}",
    "attacker capability": "What the attacker {name} can do went {moved}",
    "attacker automated": "Whether the attacker {name} is automated went {moved}",
    "attacker since": "The date from which the attacker {name} could do that went {moved}",
    "asset sensitivity": "The sensitivity of {name} went {moved}",
    "barriers before it": "The number of barriers before {name} went {moved}",
    "boundary kind": "The kind of the layer {name} went {moved}",
    "boundary assurance": "What backs the layer {name} went {moved}",
    "order": "The layers are in another order",
    "config": "The configuration of the layer {name} went {moved}",
    "bound to": "The layer {name} is checked against other files, or another part of them",
    "repo": "The layer {name} is checked against files in another repository",
    "overridden": "The layer {name} has other settings that are decided at run time",
    "watch": "The layer {name} watches {after} less closely",
    "component": "The software of the layer {name} went {moved}",
    "advisory": "The advisory {name} is no longer listed, though the software was not upgraded",
    "detection": "The detection {name} went {moved}",
    "detection sensor": "The sensor of the detection {name} went {moved}",
    "detection watches": "The detection {name} watches other layers",
    "detection since": "The start of the detection {name} went {moved}",
    "detection until": "The end of the detection {name} went {moved}",
    "drills caught": "What the detection {name} caught in drills went {moved}",
    "claim": "The track record {name} went {moved}",
    SOME_GRANT: "The configuration changed",
}
# For the aspects whose new value says it all. None is for what is no longer there.
_BY_OUTCOME: dict[tuple[str, str | None], str] = {
    ("environment", PRESENT): "This environment is described for the first time",
    ("environment", None): "This environment is no longer described here",
    ("run_by", "someone else"): "Someone else now runs it, so the checklist is not applied",
    ("run_by", None): "It is no longer run by someone else, so the checklist is applied",
    ("boundary", PRESENT): "The layer {name} was added",
    ("boundary", None): "The layer {name} was removed",
    ("boundary", "open"): "The layer {name} no longer counts as a barrier",
    ("boundary", "holding"): "The layer {name} now counts as a barrier",
    ("config", PRESENT): "The layer {name} is now checked against its configuration",
    ("config", None): "The layer {name} is no longer checked against its configuration",
    ("watch", None): "The layer {name} no longer watches {before}",
    ("publish", "true"): "The page now lists what the layer {name} gives the code",
    ("publish", "false"): "The page no longer lists what the layer {name} gives the code",
    ("attacker", PRESENT): "The attacker {name} was added",
    ("attacker", None): "The attacker {name} was removed",
    ("asset", PRESENT): "The asset {name} was added",
    ("asset", None): "The asset {name} was removed",
    ("asset in reach", PRESENT): "The code can now reach {name}",
    ("asset in reach", None): "{name} is no longer listed as within the code's reach",
    ("protected asset", None): "{name} is no longer listed as protected",
    ("probe record", PRESENT): "The probe record {name} is now cited",
    ("probe record", None): "The probe record {name} is no longer cited",
    ("detection", None): "The detection {name} was removed",
    ("claim", None): "The track record {name} was removed",
}
# These are followed by a colon and the controls that they are true of, so they hold no colon themselves.
_ABOUT_CONTROLS = {
    "status": "The answer went {moved}",
    "assurance": "What backs the answer went {moved}",
    "checked": "Now checked",
    "unchecked": "No longer checked",
    "by": "Another layer is credited",
    "how": "The explanation was reworded",
    "disputed_by": "The evidence against the answer changed",
    "holds": "The configuration now bears out",
    "contradicted": "The configuration now shows a gap",
    "cannot-tell": "The configuration no longer settles",
    "accepted": "Accepted as a gap until {after}",
    "accepted until": "The end of the acceptance went {moved}",
    "unaccepted": "No longer accepted as a gap",
    "acceptance basis": "The ground for accepting it went {moved}",
    "gap": "A new gap falls under an older acceptance",
    "gaps covered": "The acceptance now covers gaps that it does not list",
    "checklist level": "What the checklist requires went {moved}",
    "checklist classes": "The checklist asks this of other kinds of environment",
}
_VALUES = {
    None: "none",
    PRESENT: "readable",
    "true": "yes",
    "false": "no",
    "not-applicable": "not applicable",
    "asserted": "the authors' word",
    "cited": "the authors' word and a source",
    "configured": "a check of the configuration",
    "tested": "a test",
    "contradicted": "a check that says otherwise",
    "runs": "yes",
    "may-run": "maybe",
    "parsed": "no",
    "registered": "anyone with an account",
    "vetted": "vetted people",
    "internal": "the organisation's own people",
    "operator": "the operator's",
    "third-party": "a third party's",
    "accidents": "causing accidents",
    "known-exploits": "using known exploits",
    "novel-exploits": "finding new exploits",
}
_ACCEPTABLE = {
    "control-gap": "every gap",
    "no-boundary": "having no barrier",
    "single-barrier": "having only one barrier",
    "affected-component": "every advisory",
}


def surface_change(name: str, *, is_added: bool) -> PublicChange:
    what = (
        "This surface is described for the first time"
        if is_added
        else "This surface is no longer described here"
    )
    return PublicChange("neutral" if is_added else "weaker", True, name, None, what, None)


def public_changes(changes: Sequence[Change], step: Step | None, today: PublicView) -> Iterator[PublicChange]:
    """Yield each cause and then its effects. `step` is None for changes to the project's settings."""
    words = _Words(step, today)
    items: dict[object, tuple[list[Change], list[Change]]] = {}
    for change, effects in grouped([each for each in changes if words.sentence(each)]):
        causes, followers = items.setdefault(words.line_of(change), ([], []))
        causes.append(change)
        followers += effects
    for causes, followers in items.values():
        yield from words.lines(causes)
        yield from (replace(each, is_effect=True) for each in words.lines(followers))


class _Words:
    def __init__(self, step: Step | None, today: PublicView) -> None:
        self._step, self._today = step, today
        self._surface = step.lineage.id if step else None

    def line_of(self, change: Change) -> object:
        """Changes with the same result share a line."""
        return change.environment, change.direction, change.certain, self.sentence(change)

    def lines(self, changes: Iterable[Change]) -> Iterator[PublicChange]:
        alike: dict[object, list[Change]] = {}
        for change in changes:
            alike.setdefault(self.line_of(change), []).append(change)
        for first, *others in alike.values():
            what, keys = self.sentence(first) or "", []
            if _control_words(first):
                keys = list(dict.fromkeys(each.subject for each in (first, *others)))
                what += f": {'; '.join(map(self._title, keys))}"
            yield PublicChange(
                first.direction,
                first.certain,
                self._surface,
                self._step and self._step.environments.get(first.environment or "", first.environment),
                what,
                first.public_reason if first.topic.boundary else None,
                tuple(keys) if all(key in self._today.checklist.controls for key in keys) else (),
            )

    def sentence(self, change: Change) -> str | None:
        name = self._name(change)
        if change.is_about_a_grant and change.aspect != SOME_GRANT:
            text = what_changed(change, lambda each: name if each is change.subject else _code(each))
            return text[0].upper() + text[1:]
        key = change.subject if change.aspect == "setting" else change.aspect
        template = _control_words(change) or _BY_OUTCOME.get((key, change.after)) or _SENTENCES.get(key)
        if key == "watch" and change.before is None:
            template = "The layer {name} now watches {after}"
        before, after = (
            _VALUES.get(each, (each or "").replace("`", " ")) for each in (change.before, change.after)
        )
        return template and template.format(
            name=name, before=before, after=after, moved=f"from {before} to {after}"
        )

    def _title(self, key: str) -> str:
        checklist = self._today.checklist
        if control := checklist.controls.get(key):
            return control.title
        if layer := checklist.layers.get(key.removesuffix(".*")):
            return f"every gap in {_quoted(layer.title)}"
        return _ACCEPTABLE.get(key) or _code(key)

    def _name(self, change: Change) -> str:
        name = self._step and self._step.name_of(change, self._today)
        return _quoted(name) if name else _code(change.subject)


def _control_words(change: Change) -> str | None:
    if change.topic.verdict_of:
        return _ABOUT_CONTROLS[change.after or ""]
    was, now = (each in ("configured", "tested") for each in (change.before, change.after))
    if change.aspect == "assurance" and was != now and change.after != "contradicted":
        return _ABOUT_CONTROLS["checked" if now else "unchecked"]
    if change.aspect == "accepted until" and not (change.before and change.after):
        return _ABOUT_CONTROLS["accepted" if change.after else "unaccepted"]
    return _ABOUT_CONTROLS.get(change.aspect)


def _quoted(name: str) -> str:
    return f"\u201c{name.replace('`', '')}\u201d"


def _code(text: str) -> str:
    return f"`{text.replace('`', ' ')}`"
