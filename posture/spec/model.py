"""The models of a spec: a surface, its environments, and what they hold."""

import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from posture import limits
from posture.deploy.config import ConfigRequest
from posture.deploy.formats import FORMATS
from posture.spec.evidence import WEB_URL, Commit, EvidenceEntry, RepositoryUrl, is_in_repository
from posture.spec.vocabulary import (
    ELSEWHERE,
    AcceptanceBasis,
    Authority,
    BoundaryKind,
    Capability,
    Execution,
    Intent,
    Sensitivity,
    Sensor,
    Status,
    Submitters,
    Visibility,
)
from posture.syntax.models import (
    Count,
    Date,
    Entries,
    FilePath,
    Flag,
    FormatVersion,
    Id,
    Many,
    OneOrMore,
    PastDate,
    Positive,
    Prose,
    Reference,
    at_least_one,
    choice,
    is_flag,
    matching,
    text_of,
)
from posture.syntax.tree import Text, is_null, map_at
from posture.syntax.validating import After, BadValueError, Before, Model, Read, field, reader_of
from posture.text import listed, shown

_NOT_APPLICABLE = ("n/a", "na", "n.a.", "n-a", "notapplicable")
_HOW = {
    "enforced": "name the mechanism",
    "partial": "say what is in place and what is missing",
    "planned": "say what is planned",
    "absent": "say what is missing",
    "not-applicable": "say why it does not apply",
}
SETTLED_BY = {"enforced": "holds", "absent": "contradicted"}
"""An answer needs no `how` if its config gives this verdict."""
NoBoundaries: TypeAlias = Literal["none", "unknown"]


def _credit(by: str) -> str:
    return ELSEWHERE if by.lower() == ELSEWHERE else by


class Answer(Model):
    """What is true of one control. `unknown` alone is short for `{status: unknown}`."""

    status: Annotated[Status, choice(Status, dict.fromkeys(_NOT_APPLICABLE, "not-applicable"))] = field(
        description="`enforced`, `partial`, `planned`, `absent`, `unknown` or `not-applicable`."
    )
    how: Prose | None = field(
        None,
        description="The mechanism, what is missing, or why it does not apply. `unknown` needs none. "
        "Nor does an `enforced` or `absent` that the bound config settles: it takes the config's words.",
    )
    by: Annotated[Reference, After(_credit)] | None = field(
        None,
        description="The boundary that enforces it, or `elsewhere`. "
        "Without it, the answer is checked against the innermost config.",
    )
    evidence: Many[Reference] = field((), description="Evidence ids that support the answer.")
    disputed_by: Many[Reference] = field((), description="Evidence ids that disagree with it.")
    internal: Prose | None = field(None, description="A note that is never published.")
    withheld: Flag | None = field(
        None, description="If true, the answer is checked as usual but published only as `withheld`."
    )

    def check(self) -> None:
        if self.how is None and self.status != "unknown" and self.status not in SETTLED_BY:
            raise missing_how(self.status)


def missing_how(status: Status) -> BadValueError:
    return BadValueError(f"an answer of `{status}` needs `how`", f"add `how`, and {_HOW[status]}", "how")


def _long_form(node: object) -> object:
    if not isinstance(node, Text):
        return node
    if node.is_null:
        raise BadValueError("this control has no answer", "give it `status` and `how`, or write `unknown`")
    if node.strip().lower() != "unknown":
        raise BadValueError(
            "only `unknown` can stand alone as an answer", "write `status` and `how` below the control"
        )
    answer = map_at(node.span)
    answer["status"] = node
    return answer


AnswerEntry = Annotated[Answer, Before(_long_form)]


def _covered_gaps(value: object) -> frozenset[tuple[str, str]]:
    """Returns each gap with its environment, which is empty where a plain list stands for them all."""
    by_environment = value if isinstance(value, dict) else {"": value}
    return frozenset(
        (str(environment), text_of(gap).lower())
        for environment, gaps in by_environment.items()
        for gap in (gaps if isinstance(gaps, list) else [gaps])
    )


_GAP_LIST = {"type": ["array", "string"], "items": {"type": "string"}}
_CoveredGaps = Annotated[
    frozenset[tuple[str, str]],
    Read(_covered_gaps, {"anyOf": [_GAP_LIST, {"type": "object", "additionalProperties": _GAP_LIST}]}),
]


class Acceptance(Model):
    """Someone owns a gap until a date. The gap stays on the page, with this beside it."""

    reason: Prose = field(description="Why the gap can be lived with.")
    by: Prose = field(description="Who accepts it.")
    until: Date = field(description="The last day on which this holds.")
    basis: Annotated[AcceptanceBasis, choice(AcceptanceBasis)] = field(
        description="`compensated`, `low-impact`, `unlikely` or `temporary`."
    )
    covers: _CoveredGaps | None = field(
        None,
        description="The only gaps that it covers: a list of ids, or such a list for each environment. "
        "Without it, it covers whatever its key matches.",
    )


class SharedAcceptance(Acceptance):
    """An acceptance in posture.yaml, written once for several surfaces."""

    surfaces: OneOrMore[Reference] = field(description="The ids of the surfaces that it applies to.")


def _variable(value: object) -> str:
    return "" if is_null(value) else str(value) if isinstance(value, str) else text_of(value)


def _in_words(message: str, fix: str) -> Read:
    """Make a reader for a key that acts by being there, so that `no` must not pass as its text."""

    def words(value: object) -> str:
        if is_null(value) or is_flag(text_of(value)):
            raise BadValueError(message, fix)
        return text_of(value)

    return Read(words)


_BYPASS = _in_words(
    "`bypassed` takes a sentence", "say how the code can go around it; remove the key if it cannot"
)
_OPERATOR = _in_words(
    "`run_by` takes a name", "say who runs this place; remove the key if the surface's owner does"
)


_Variable = Annotated[str, Read(_variable, {"type": ["string", "number", "boolean", "null"]})]


if TYPE_CHECKING:
    _FormatName: TypeAlias = str
else:
    _FormatName = Literal[tuple(FORMATS)]


def _two_markers(markers: tuple[str, ...]) -> tuple[str, ...]:
    if len(markers) != 2:
        raise BadValueError("`between` takes two texts", "write it as `[FIRST, LAST]`")
    return markers


_Markers = Annotated[Many[Prose], After(_two_markers)]


_Hosts = Annotated[Literal["allowed"], choice(Literal["allowed"])]
_KEY_LISTS = ("inert", "allows", "denies")


class Watch(Model):
    """Files that can change the sandbox. `posture diff` says that a change to them may be weaker."""

    files: OneOrMore[FilePath] = field(description="Files, folders or globs, from the project folder.")
    between: _Markers = field(
        (), description="Two marker texts, as `[FIRST, LAST]`. Only the lines between count."
    )
    hosts: _Hosts | None = field(
        None, description="`allowed` if the host names and addresses in the text are ones the code may reach."
    )
    inert: Many[Reference] = field((), description="Dotted keys whose change gives the code nothing.")
    allows: Many[Reference] = field((), description="Dotted keys of lists in which a new entry is weaker.")
    denies: Many[Reference] = field((), description="Dotted keys of lists in which a lost entry is weaker.")

    def check(self) -> None:
        if problem := self.inconsistency():
            raise problem

    def inconsistency(self) -> BadValueError | None:
        seen: dict[str, str] = {}
        for name in _KEY_LISTS:
            for key in getattr(self, name):
                if self.between:
                    message = f"`between` compares lines, and so `{name}` has no keys to name"
                    return BadValueError(message, "remove one of the two", name)
                if seen.setdefault(key, name) != name:
                    message = f"{shown(key)} is in both `{seen[key]}` and `{name}`"
                    return BadValueError(message, "keep it in one", name)
        return None


class Config(Watch):
    """The files that really configure a boundary. `posture check` holds the answers against them."""

    format: Annotated[_FormatName, choice(_FormatName)] = field(description=f"{listed(FORMATS)}.")
    files: OneOrMore[FilePath] = field(description="Paths from the project folder, merged in this order.")
    target: Reference | None = field(
        None, description="A service, a job or `Kind/name[/container]`. Needed if there are several."
    )
    variables: dict[str, _Variable] = field(
        {}, description="Values for placeholders. The checker's environment is never read."
    )
    overridden: Many[Reference] = field(
        (),
        description="Controls that the launcher changes at run time. The config never confirms these.",
    )
    between: _Markers = field((), description="For `opaque`: as in `watch`.")
    hosts: _Hosts | None = field(None, description="For `opaque`: as in `watch`.")
    inert: Many[Reference] = field((), description="For `opaque`: as in `watch`.")
    allows: Many[Reference] = field((), description="For `opaque`: as in `watch`.")
    denies: Many[Reference] = field((), description="For `opaque`: as in `watch`.")
    publish: Flag = field(
        False, description="Whether pages and exports list what the code is given. Default: false."
    )
    repo: RepositoryUrl | None = field(
        None, description="The URL of another repository that holds the files. `posture verify` reads them."
    )
    commit: Commit | None = field(None, description="With `repo`: the full id of the commit to read.")

    def inconsistency(self) -> BadValueError | None:
        for key in (each for each in ("between", "hosts", *_KEY_LISTS) if getattr(self, each)):
            if self.format != "opaque":
                fix = "remove it, or move it to an entry of the boundary's `watch`"
                return BadValueError(f"`{key}` works only with `format: opaque`", fix, key)
            if self.repo and key != "between":
                return BadValueError(f"`{key}` works only on this project's own files", "remove it", key)
        if self.repo and not self.commit:
            fix = "add `commit`, with the full id of the commit to read"
            return BadValueError("a config with `repo` needs `commit`", fix, "commit")
        if self.commit and not self.repo:
            fix = "add `repo`, or remove `commit` to read this project's own files"
            return BadValueError("a config with `commit` needs `repo`", fix, "repo")
        if self.repo and not all(map(is_in_repository, self.files)):
            fix = "give each path from the root of `repo`"
            return BadValueError("a path leads out of the repository", fix, "files")
        return super().inconsistency()

    @property
    def request(self) -> ConfigRequest:
        variables = tuple(self.variables.items())
        return ConfigRequest(self.format, self.files, self.target, variables, self.overridden, self.between)


class Rebinding(Model):
    """Other files for an inherited boundary. Each key replaces that key of its `config`; the rest stay."""

    files: OneOrMore[FilePath] = field((), description="As in `config`.")
    format: Annotated[_FormatName, choice(_FormatName)] | None = field(None, description="As in `config`.")
    target: Reference | None = field(None, description="As in `config`.")
    variables: dict[str, _Variable] = field({}, description="As in `config`.")
    overridden: Many[Reference] = field((), description="As in `config`.")
    between: _Markers = field((), description="As in `config`.")
    hosts: _Hosts | None = field(None, description="As in `config`.")
    inert: Many[Reference] = field((), description="As in `config`.")
    allows: Many[Reference] = field((), description="As in `config`.")
    denies: Many[Reference] = field((), description="As in `config`.")
    publish: Flag | None = field(None, description="As in `config`.")
    repo: RepositoryUrl | None = field(None, description="As in `config`.")
    commit: Commit | None = field(None, description="As in `config`.")


class Component(Model):
    """The software that a boundary is made of, for matching advisories."""

    purl: Annotated[
        str,
        matching(
            r"(?i:pkg):/*[A-Za-z][\w.+-]*/\S+", "a package URL", "write it as `pkg:TYPE/NAMESPACE/NAME`"
        ),
    ] = field(description="Its package URL, such as `pkg:github/google/gvisor`.")
    version: Prose = field(description="The version that is deployed.")


class Boundary(Model):
    """One layer around the code. Layers that one flaw would defeat together count as one barrier."""

    kind: Annotated[BoundaryKind, choice(BoundaryKind, {"micro-vm": "microvm"})] = field(
        description="`process`, `container`, `userspace-kernel`, `microvm`, `vm`, `wasm`, "
        "`language-isolate`, `browser` (the visitor's own) or `other`."
    )
    name: Prose = field(description="What readers see.")
    how: Prose | None = field(None, description="How it works.")
    protects: Many[Reference] = field(
        (), description="Assets that come within reach once this boundary and all inside it have failed."
    )
    evidence: Many[Reference] = field((), description="Evidence ids that show that it is there.")
    component: Component | None = field(None, description="The software that it is made of.")
    rests_on: Reference | None = field(None, description="Another boundary that fails along with this one.")
    bypassed: Annotated[str, _BYPASS] | None = field(
        None,
        description="How the code can go around it, or that it only prevents accidents. It adds no depth.",
    )
    config: Config | None = field(None, description="The files that configure it.")
    watch: Many[Watch] = field((), description="Other files that can change it. They settle no control.")
    runtime: Reference | None = field(
        None,
        description="The runtime or runtime class that provides it, such as `runsc`. "
        "Its own config, or the nearest one inside it, must select that runtime.",
    )

    def check(self) -> None:
        if self.kind == "other" and self.bypassed is None:
            raise BadValueError(
                "a boundary of kind `other` needs `bypassed`",
                "add `bypassed` and say what it does not stop, or choose the kind that it really is",
                "bypassed",
            )


def _boundaries_or_word(node: Any) -> Any:
    if isinstance(node, str) and node.strip().lower() in ("none", "unknown"):
        return node.strip().lower()
    if not isinstance(node, dict) or not node:
        raise BadValueError(
            "`boundaries` must be a mapping of boundaries, or `none`, or `unknown`",
            "write each as `id:` with its `kind` and `name` below it, innermost first, and no leading dash",
        )
    if len(node) > limits.BOUNDARIES:
        raise BadValueError(f"there are more than {limits.BOUNDARIES} boundaries", "list only real barriers")
    if ELSEWHERE in node:
        raise BadValueError(
            "`elsewhere` cannot be a boundary's id: `by` uses that word", "rename it", ELSEWHERE
        )
    return reader_of(dict[Id, Boundary])(node)


class Drill(Model):
    """Harmless events that were staged to see whether a detection notices."""

    date: PastDate = field(description="The day of the drill.")
    staged: Positive = field(description="How many events were staged; at least 1.")
    caught: Count = field(description="How many of them were noticed.")

    def check(self) -> None:
        if self.caught > self.staged:
            raise BadValueError(
                f"the drill caught {self.caught} events, but staged only {self.staged}",
                "correct one of the two numbers",
                "caught",
            )


class Detection(Model):
    """How an escape would be noticed."""

    signal: Prose = field(description="What the sensor would see.")
    watches: OneOrMore[Reference] = field(description="The boundaries whose failure it would show.")
    sensor: Annotated[Sensor, choice(Sensor)] = field(
        description="`inside` or `outside` of the code's reach after an escape."
    )
    since: Date = field(description="The day on which it began.")
    until: Date | None = field(None, description="The day on which it ended, if it has.")
    evidence: Many[Reference] = field((), description="Evidence ids that show that it is there.")
    drills: Many[Drill] = field((), description="Each drill, failed ones too.")

    def check(self) -> None:
        _require_order(self.since, self.until)


class Claim(Model):
    """A track record, such as "no escapes in ten years"."""

    statement: Prose = field(description="The claim, as you would say it.")
    since: PastDate = field(description="The start of the period.")
    until: PastDate = field(description="Its end.")
    incidents: Count = field(description="How many incidents it had.")
    falsified_by: Prose | None = field(None, description="What would show the claim to be wrong.")
    detected_by: Many[Reference] = field((), description="The detections that would have noticed.")

    def check(self) -> None:
        _require_order(self.since, self.until)


def _require_order(since: datetime.date, until: datetime.date | None) -> None:
    if until is not None and since > until:
        raise BadValueError(
            f"`since` ({since}) is after `until` ({until})", "correct one of the dates", "since"
        )


Boundaries = Annotated[dict[Id, Boundary] | NoBoundaries, Read(_boundaries_or_word)]

_ChecklistId: TypeAlias = Literal["layered-defense@1"]
_Contact = Annotated[
    str,
    matching(
        rf"{WEB_URL}|(?:mailto:)?[^\s@:<>\"]+@[^\s@:<>\"]+",
        "a URL or an email address",
        "write it as https://example.org/security or security@example.org",
    ),
]
_EnvironmentName = Annotated[
    str,
    matching(r"[^/\\]+[/\\][^/\\]+", "an environment's full name", "write it as `surface-id/environment-id`"),
    After(lambda name: name.replace("\\", "/")),
]
_UNLESS_INHERITED = {
    "name": "what readers see",
    "execution": "`runs`, `may-run` or `parsed`",
    "boundaries": "a mapping, innermost first, or `none`, or `unknown`",
}


class Owner(Model):
    """Who maintains the spec."""

    name: Prose = field(description="A team or a person.")
    contact: _Contact | None = field(
        None, description="A URL or an email address. A published site needs one."
    )


class UntrustedCode(Model):
    """The code that the surface handles."""

    what: Prose = field(description="What is submitted.")
    submitters: Annotated[Submitters, choice(Submitters)] = field(
        description="Who can submit: `anyone`, `registered`, `vetted`, `internal` or `unknown`."
    )


class Attacker(Model):
    """Capability sets the bar. Intent is shown, and never lowers a requirement."""

    name: Prose = field(description="What readers see.")
    capability: Annotated[Capability, choice(Capability)] = field(
        description="`accidents`, `known-exploits` or `novel-exploits`."
    )
    automated: Flag = field(False, description="Whether it can try without tiring. Default: false.")
    intent: Annotated[Intent, choice(Intent)] = field(
        "unknown", description="`hostile`, `indifferent` or `unknown` (the default)."
    )
    since: Date | None = field(None, description="The day from which it has had this capability.")


class Asset(Model):
    """Something worth protecting."""

    name: Prose = field(description="What readers see.")
    sensitivity: Annotated[Sensitivity, choice(Sensitivity)] = field(description="`low` or `high`.")


class Environment(Model):
    """One distinct place where the surface handles the code."""

    name: Prose | None = field(None, description="What readers see. Required unless inherited.")
    summary: Prose | None = field(None, description="What happens here.")
    run_by: Annotated[str, _OPERATOR] | None = field(
        None,
        description="Who runs it, if those who run the surface do not. "
        "The checklist then requires no answers here. Not inherited.",
    )
    inherits: _EnvironmentName | None = field(
        None,
        description="`surface-id/environment-id`: start from that environment, and override entry by entry.",
    )
    execution: Annotated[Execution, choice(Execution)] | None = field(
        None,
        description="`runs`, `may-run` (checked as `runs`) or `parsed` (read, never run). "
        "Required unless inherited.",
    )
    boundaries: Boundaries | None = field(
        None,
        description="Boundaries by id, innermost first; or `none`; or `unknown`. Required unless inherited.",
    )
    rebind: Entries[Id, Rebinding] = field(
        {}, description="With `inherits`: other config files for a boundary, by its id."
    )
    reaches: Many[Reference] = field((), description="Assets that the code can reach by design.")
    evidence: Many[Reference] = field(
        (),
        description="Evidence ids for the statements above. A probe record here is held against all answers.",
    )
    controls: Entries[str, AnswerEntry] = field(
        {}, description="Answers by control id. They override the surface's."
    )
    accepted: Entries[str, Acceptance] = field({}, description="Acceptances. They override the surface's.")
    detections: Entries[Id, Detection] = field({}, description="Detections by id.")
    claims: Entries[Id, Claim] = field({}, description="Claims by id.")

    def check(self) -> None:
        for key, meaning in _UNLESS_INHERITED.items():
            if self.inherits is None and getattr(self, key) is None:
                raise BadValueError(f"this environment has no `{key}`", f"add `{key}`: {meaning}", key)
        if self.rebind and self.boundaries is not None:
            raise BadValueError(
                "`rebind` changes inherited boundaries, but this environment lists its own",
                "remove `rebind`, and name the files in the boundary's `config`",
                "rebind",
            )


def _not_too_many(environments: Any) -> Any:
    if len(environments) > limits.ENVIRONMENTS:
        raise BadValueError(f"there are more than {limits.ENVIRONMENTS} environments", "split the surface")
    return at_least_one(environments)


class Surface(Model):
    """One place where a team takes in other people's code. Each spec file holds one."""

    format: FormatVersion = field(description="Always `1`.")
    id: Id = field(description="Unique in the project. It names the page.")
    name: Prose = field(description="The page's title.")
    summary: Prose = field(description="What the surface does, in a sentence or two.")
    notice: Prose | None = field(None, description="A caveat to show wherever the surface is published.")
    checklist: Annotated[_ChecklistId, choice(_ChecklistId)] = field(
        "layered-defense@1", description="`layered-defense@1`, which stays the default in every release."
    )
    authority: Annotated[Authority, choice(Authority)] = field(
        description="`operator` (you run it) or `third-party` (an outside reading of public sources)."
    )
    visibility: Annotated[Visibility, choice(Visibility)] = field(
        "public", description="`public` (the default) or `internal`: checked, but never published."
    )
    owner: Owner = field(description="Who maintains this spec: `name`, and optionally `contact`.")
    reviewed: PastDate = field(description="The day on which someone last read it against the real system.")
    untrusted_code: UntrustedCode = field(description="The code that comes in: `what` and `submitters`.")
    attackers: Annotated[Entries[Id, Attacker], After(at_least_one)] = field(
        description="One or more attackers by id, each with `name` and `capability`."
    )
    assets: Entries[Id, Asset] = field({}, description="Assets by id.")
    out_of_scope: Many[Prose] = field((), description="What this spec leaves out.")
    open_questions: Many[Prose] = field((), description="What its authors could not settle.")
    evidence: Entries[Id, EvidenceEntry] = field({}, description="Evidence by id.")
    controls: Entries[str, AnswerEntry] = field(
        {},
        description="Answers by control id, for every environment to which each applies.",
    )
    accepted: Entries[str, Acceptance] = field(
        {}, description="Acceptances by control, `layer.*`, rule or advisory id."
    )
    environments: Annotated[Entries[Id, Environment], After(_not_too_many)] = field(
        description="One or more environments by id."
    )
