"""What features and the image's own metadata add to a dev container. Either can make it privileged."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from posture.deploy.model.facts import Fact, Unpinned, follows, unknown
from posture.deploy.model.fields import PRIVILEGED_MODE, Field
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import filled, is_unset, shown
from posture.deploy.parsing.safe_text import SafeText
from posture.deploy.parsing.settings import audit, unread
from posture.deploy.reader import Inputs, beside
from posture.deploy.readers.common.containers import image_facts, repository_of
from posture.deploy.readers.compose.merging import rebuilt
from posture.deploy.readers.devcontainer.loading import load_jsonc
from posture.deploy.readers.devcontainer.table import FEATURE, METADATA
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Node, Seq, Text, is_null, map_of, nodes_in, seq_of, text_at

FEATURES = 100
LABEL_VARIABLE = "IMAGE_METADATA"
"""The placeholder through which a spec gives the image's `devcontainer.metadata` label."""

_MAY_ADD = (*PRIVILEGED_MODE, Field.ESCALATION, Field.MOUNTS)
_DEBUGGER = {"capAdd": "SYS_PTRACE", "securityOpt": "seccomp=unconfined"}
_SOCKET = {
    "mounts": "type=bind,source=/var/run/docker.sock,target=/var/run/docker-host.sock",
    "securityOpt": "label=disable",
}
# As published in github.com/devcontainers/features. They can contradict a control, and never confirm one.
_PUBLISHED = {
    f"ghcr.io/devcontainers/features/{name}": adds
    for name, adds in {
        "docker-in-docker": {"privileged": "true"},
        "docker-outside-of-docker": _SOCKET,
        "docker-from-docker": _SOCKET,
        "go": _DEBUGGER,
        "rust": _DEBUGGER,
    }.items()
}
# These declare no privilege, mount or entry point there. They too confirm nothing, but `diff` lets them come.
_ONLY_INSTALLING = re.compile(
    r"ghcr\.io/devcontainers/features/(?:(?:aws|azure|copilot|github)-cli|(?:ana)?conda|dotnet|git(?:-lfs)?"
    r"|hugo|java|node|php|powershell|python|ruby|terraform)"
)
# Docker's official base images are taken to have no dev container label.
_UNLABELLED = re.compile("scratch|alpine|busybox|debian|fedora|ubuntu|golang|node|python|ruby|rust")


@dataclass
class Additions:
    """Each layer has the shape of devcontainer.json. A later one wins."""

    inputs: Inputs
    substitute: Callable[[Node], Node]
    layers: list[Map] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    """The folders of the features that the repository holds."""

    def add_label(self, image: Text | None, config: Map) -> None:
        """`image` is the one whose labels the container gets, if the files show that."""
        span = (image or config).span
        if (label := self.inputs.variables.get(LABEL_VARIABLE)) is not None:
            for entry in _entries(label, span):
                self.layers.append(
                    fields.as_mapping(self.substitute(entry), f"each entry of `{LABEL_VARIABLE}`")
                )
                self.facts += audit(self.layers[-1], METADATA)
        elif image is None or is_unset(image) or not _UNLABELLED.fullmatch(repository_of(image)):
            reason = (
                "its image's `devcontainer.metadata` label can add privileges and mounts; "
                f"give that label as the variable `{LABEL_VARIABLE}`"
            )
            self.facts.append(unknown(_MAY_ADD, reason, span, digest_of(repository_of(image or ""))))
            if not fields.text(config, "remoteUser"):
                reason = (
                    "it sets no `remoteUser`, so its image's `devcontainer.metadata` label may choose one"
                )
                self.facts.append(follows(Field.USER, reason, span))

    def add_features(self, config: Map, path: str) -> None:
        pending, seen = _names(fields.mapping(config, "features")), set[str]()
        while pending:
            bounds.at_most(FEATURES, len(seen) + len(pending), "features", config.key_span("features"))
            if (name := pending.pop(0)) in seen:
                continue
            seen.add(name)
            if name.startswith(("./", "../")):
                pending += self._add_local(name, beside(path, f"{name}/devcontainer-feature.json"))
            else:
                self._add_remote(name, has_lock=self._has_lock(path))

    def _add_local(self, name: Text, path: str) -> list[Text]:
        try:
            tree = self.substitute(load_jsonc(self.inputs.read(path, name.span)))
        except InputError as error:
            reason = f"the feature {shown(name)} could not be read ({error.message})"
            self.facts.append(unread(name, name, name.span, reason))
            return []
        self.layers.append(feature := fields.as_mapping(tree, "a feature"))
        self.facts += audit(feature, FEATURE)
        self.folders.append(posixpath.dirname(path))
        return _names(fields.mapping(feature, "dependsOn"))

    def _add_remote(self, name: Text, *, has_lock: bool) -> None:
        span, repository = name.span, repository_of(SafeText(name)).lower()
        reason = (
            f"the feature {shown(repository)} is fetched from elsewhere, and can add privileges and mounts"
        )
        doubt = unknown(_MAY_ADD, reason, span, digest_of(repository))
        self.facts.append(replace(doubt, is_summary=bool(_ONLY_INSTALLING.fullmatch(repository))))
        if any(isinstance(fact, Unpinned) for fact in image_facts(name)):
            reason = f"the feature {shown(name)} is not pinned by digest"
            locked = unknown(Field.IMAGES, f"{reason}, unless the lock file pins it", span)
            self.facts.append(locked if has_lock else Unpinned(reason=reason, span=span))
        adds = {key: text_at(value, span) for key, value in _PUBLISHED.get(repository, {}).items()}
        self.layers.append(
            map_of(
                span,
                {key: text if key == "privileged" else seq_of(span, [text]) for key, text in adds.items()},
            )
        )

    def _has_lock(self, path: str) -> bool:
        return self.inputs.files.exists(path.removesuffix(".json") + "-lock.json")


def _names(features: Map) -> list[Text]:
    return [text_at(name, features.key_span(name), plain=False) for name in features]


def _entries(label: str, span: Span) -> Iterator[Node]:
    """They stand in no file, so they point at the image, and are never quoted."""

    def given(text: Text) -> Text:
        return (
            text
            if is_null(text) or "${" in text
            else filled(text, text, {LABEL_VARIABLE: label}, (), len(text))
        )

    try:
        tree = load_jsonc(Source(span.path, label if label.strip() else "[]"))
    except InputError:
        fix = "give the label as it is, or `[]` if the image has none"
        raise InputError(f"the variable `{LABEL_VARIABLE}` is not JSON", fix, span) from None
    for node in nodes_in(tree):
        node.source, node.line, node.column = span.source, span.line, span.column
    yield from (rebuilt(each, given, keep_tags=True) for each in (tree if isinstance(tree, Seq) else [tree]))
