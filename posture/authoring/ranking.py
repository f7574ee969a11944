"""Ranks a repository's files by the signs that other people's code runs in what they describe."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from posture.deploy.config import ConfigRequest, Configs
from posture.deploy.formats import FORMATS
from posture.deploy.parts import TERRAFORM, Part, part_of_a_sandbox
from posture.deploy.recognising import recognise, text_of
from posture.deploy.searching import deployments_in
from posture.files.disk import Files
from posture.files.matching import matching
from posture.findings import InputError

_MOST_FILES_READ = 30
_MOST_TARGETS_READ = 100
_MOST_FILES_OF_A_FOLDER = 200
_MOST_CHARACTERS_OF_A_FILE = 100_000
_RENDERED = ("helm", "kustomize")


class Sign(NamedTuple):
    weight: int
    reason: str
    """`{}` stands for the text that was found."""
    pattern: str = ""


_SURE_WORDS = r"sandbox|untrusted|jail|isolat(?:e|ed|ion|or)\b|judge|grader|playground|interpreter"
_LIKELY_WORDS = r"\b(?:runner|exec(?:utor|ution)?|eval(?:uat\w+|s)?|submissions?|agents?|workspace|worker)\b"
# Of the signs in one group, only the first that is found counts.
_IN_THE_NAME = (
    (Sign(5, "its name has `{}`", _SURE_WORDS), Sign(2, "its name has `{}`", _LIKELY_WORDS)),
    (
        Sign(
            -8,
            "",
            r"\b(?:postgres\w*|mysql|mariadb|redis|valkey|mongo\w*|db|nginx|traefik|caddy|minio|rabbitmq|kafka"
            r"|elastic\w*|grafana|prometheus|proxy|router|gateway|controller|operator|dashboard)\b",
        ),
    ),
)
_TESTS = Sign(-20, "", r"\b(?:tests?|testdata|testing|fixtures?|e2e|spec|mocks?|bench\w*|third party)\b")
_EXAMPLES = Sign(-5, "", r"\b(?:examples?|samples?|demos?|docs?|tutorials?|contrib)\b")
_UPKEEP = Sign(-3, "", r"\b(?:ci|build|release|publish|lint|dev|develop\w*|local|hack|tools)\b")
_IN_THE_PATH = (
    (Sign(3, "its path has `{}`", _SURE_WORDS), Sign(1, "its path has `{}`", _LIKELY_WORDS)),
    (_TESTS, _EXAMPLES, _UPKEEP),
)
_IN_THE_TEXT = (
    (
        Sign(5, "it mentions `{}`", r"\b(?:gvisor|runsc|kata|firecracker|nsjail|bwrap|bubblewrap|sysbox)\b"),
        Sign(4, "it is for an AI agent", r"claude.?code|\bcodex\b|\baider\b|dangerously|gemini.cli"),
    ),
    (
        Sign(4, "it mentions `{}`", r"untrusted|arbitrary code|user.(?:submitted|provided|supplied) code"),
        Sign(2, "it mentions `{}`", r"sandbox|\bjail|\bsubmissions?\b|\bsolutions?\b|\bstudents?\b"),
    ),
    (
        Sign(3, "it has no network", r"""net(?:work)?(?:_?mode)?["']?[ =:,]+["']?none|network_?disabled"""),
        Sign(3, "it mentions a firewall", r"firewall|\biptables\b"),
        Sign(2, "it has a network policy", r"networkpolicy"),
    ),
    (
        Sign(1, "it drops capabilities", r"cap.?drop|\bdrop:"),
        Sign(2, "it has the privileges to start sandboxes", r"privileged: *true|--privileged|docker\.sock"),
    ),
    (Sign(2, "it limits processes", r"pids.?(?:limit|max)|tasksmax|\bnproc\b"),),
)
_BY_FORMAT = {
    "nsjail": Sign(12, "nsjail is made to hold untrusted code"),
    "firecracker": Sign(6, "it starts a microVM"),
    "oci": Sign(1, "it is a container's own config"),
    "opaque": Sign(4, "it holds an AI agent's settings"),
    "web": Sign(-2, ""),
}
_RUNS_STRANGERS_CODE = Sign(
    3,
    "it runs a pull request's code with more than a fork's rights",
    r"(?s)\A(?=.*(?:pull_request_target|workflow_run|issue_comment))(?=.*\bref:[^\n]*head)"
    r"|\A(?=.*\bpull_request\b)(?=.*runs-on:[^\n]*self-hosted)",
)


class Candidate(NamedTuple):
    path: str
    request: ConfigRequest
    """It names a target only where the files have several."""
    signs: list[Sign]
    part: Part | None = None
    """Set if posture has no reader for it."""
    remark: str = ""

    @property
    def score(self) -> int:
        return sum(sign.weight for sign in self.signs)

    @property
    def reasons(self) -> list[str]:
        ordered = sorted(self.signs, key=lambda sign: -sign.weight)
        # A word that is in its name, its path and its text is one reason.
        by_word = {sign.reason.partition("`")[2] or sign.reason: sign.reason for sign in reversed(ordered)}
        return [sign.reason for sign in ordered if sign.reason and sign.reason in by_word.values()]


class Ranking(NamedTuple):
    candidates: list[Candidate]
    """The likeliest first."""
    parts: dict[str, Part]


def rank(configs: Configs, paths: Sequence[str]) -> Ranking:
    files = configs.files
    deployments = deployments_in(paths, lambda path: recognise(files, path))
    parts = {path: part for path in paths if (part := part_of_a_sandbox(files, path))}
    whole = [
        Candidate(path, request, _signs(request.format, path, "", text_of_all(files, request)))
        for path, request in deployments.items()
        if not (request.format == "helm" and request.paths[1:])
    ]
    # The repository's own CI runs its own code, unless a workflow shows otherwise.
    whole = [each for each in whole if each.request.format != "github-actions" or each.signs]
    whole.sort(key=lambda each: -each.score)
    found = list(_unread(files, parts))
    for each in whole[:_MOST_FILES_READ]:
        with suppress(InputError):
            found += [each] if each.request.format in _RENDERED else list(_targets_of(configs, each))
    return Ranking(sorted(found, key=lambda each: (-each.score, each.part is not None)), parts)


def with_target(configs: Configs, candidate: Candidate) -> Candidate:
    """Choose a chart's or a kustomization's workload. Rendering is slow, so only those shown are rendered."""
    if candidate.request.format not in _RENDERED:
        return candidate
    try:
        best, *others = sorted(_targets_of(configs, candidate), key=lambda each: -each.score) or [candidate]
    except InputError as error:
        remark = f"It cannot be read yet, so this command only watches it: {error.message}; {error.help}."
        return candidate._replace(request=candidate.request._replace(format="opaque"), remark=remark)
    if others and others[0].score == best.score:
        return best._replace(remark="The workload is a guess; `posture inspect` lists the others.")
    return best


def _signs(format: str, path: str, name: str, text: str) -> list[Sign]:
    if format == "github-actions":
        return [_RUNS_STRANGERS_CODE] if re.search(_RUNS_STRANGERS_CODE.pattern, text) else []
    found = [_BY_FORMAT[format]] if format in _BY_FORMAT else []
    name = name or posixpath.basename(path)
    for groups, words in (
        (_IN_THE_NAME, _words(name)),
        (_IN_THE_PATH, _words(path)),
        (_IN_THE_TEXT, text.lower()),
    ):
        for group in groups:
            matches = ((sign, re.search(sign.pattern, words)) for sign in group)
            signs = (sign._replace(reason=sign.reason.format(match[0])) for sign, match in matches if match)
            found += islice(signs, 1)
    return [sign for sign in found if sign.reason != f"it mentions `{format}`"]


def is_a_test(path: str) -> bool:
    return re.search(_TESTS.pattern, _words(path)) is not None


def _words(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def text_of_all(files: Files, request: ConfigRequest) -> str:
    folder = request.paths[0] if files.is_dir(request.paths[0]) else None
    named = list(request.paths)
    if folder:
        named = [path for path in matching(files, [f"{folder}/**/*.y*ml"]) if "/crds/" not in f"/{path}"]
    texts = []
    for path in named[:_MOST_FILES_OF_A_FOLDER]:
        with suppress(InputError):
            texts.append(text_of(files, path)[:_MOST_CHARACTERS_OF_A_FILE])
    return "\n".join(texts)


def _targets_of(configs: Configs, whole: Candidate) -> Iterator[Candidate]:
    """Judge each of a file's targets by its own name and lines."""
    request = whole.request
    names = configs.reader(request).targets()[:_MOST_TARGETS_READ]
    starts = {}
    for name in names:
        with suppress(InputError):
            if span := configs.read(request._replace(target=name)).span:
                starts[name] = span
    for name, span in starts.items():
        signs = whole.signs
        if len(names) > 1 and request.format in ("compose", "kubernetes"):
            later = [
                each.line - 1 for each in starts.values() if each.path == span.path and each.line > span.line
            ]
            own = span.source.text.split("\n")[span.line - 1 : min(later, default=None)]
            signs = _signs(request.format, whole.path, name, "\n".join(own))
        elif FORMATS[request.format].names_targets and request.format != "github-actions":
            signs = [*signs, *(each for each in _signs("", "", name, "") if each not in signs)]
        yield Candidate(whole.path, request._replace(target=name if len(names) > 1 else None), signs)


def _unread(files: Files, parts: dict[str, Part]) -> Iterator[Candidate]:
    """Yield the code and the Terraform that may make a sandbox."""
    groups: dict[tuple[str, Part], list[str]] = {}
    for path, part in parts.items():
        if part.recipe:
            # Terraform reads a folder as one.
            groups.setdefault(
                (posixpath.dirname(path) or "." if part is TERRAFORM else path, part), []
            ).append(path)
    for (place, part), paths in groups.items():
        signs = _signs("", place, "", text_of_all(files, ConfigRequest("opaque", tuple(paths))))
        pattern = posixpath.normpath(f"{place}/*.tf*") if part is TERRAFORM else place
        own = Sign(1 if part is TERRAFORM else 3, "")
        yield Candidate(paths[0], ConfigRequest("opaque", (pattern,)), [own, *signs], part)
