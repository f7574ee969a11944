"""Checks every path that a kustomization would load, since no flag keeps Kustomize off the network."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NoReturn

from posture import limits
from posture.deploy.formats import KUSTOMIZATION_FILES
from posture.deploy.parsing import bounds, fields
from posture.deploy.readers.kustomize.table import KUSTOMIZATION, PLUGINS, Loads
from posture.deploy.readers.rendering.copying import Copy
from posture.files.decoding import decode
from posture.files.disk import is_absolute, missing_error, normalise
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Node, Seq, Text, is_null
from posture.syntax.yaml_tree import load_documents
from posture.text import did_you_mean, shown

_REMOTE = re.compile(r"(?i)github\.com/|[^/]*@[^/]*/|.*:")
_INLINE = re.compile(r"(?!\S*:/)(?:\s*\{|.*\n)")
_BIND_THE_OUTPUT = "render it yourself, commit the output, and bind that with `format: kubernetes`"


class References:
    """Walks a kustomization and its bases, and adds each file that they name to `copy`."""

    def __init__(self, copy: Copy) -> None:
        self._copy, self._files = copy, copy.files
        self._entered: set[str] = set()

    def enter(self, folder: str, named_at: Span | None = None, depth: int = 0) -> None:
        if folder in self._entered:
            return
        self._entered.add(folder)
        bounds.at_most(limits.NESTING, depth, "levels of bases", named_at)
        if not (names := [name for name in KUSTOMIZATION_FILES if name in self._files.names_in(folder)]):
            raise InputError(
                f"{folder} holds no kustomization.yaml", "name the folder of a kustomization", named_at
            )
        for name in names:
            for body in self._documents(self._copy.path_in(folder, name, named_at), named_at):
                self._refuse_unknown_keys(body)
                self._follow(body, KUSTOMIZATION, folder, depth)

    def _refuse_unknown_keys(self, body: Map) -> None:
        for key in body:
            if key.lower().startswith("helm"):
                raise InputError(
                    f"{shown(key)} would make Kustomize run Helm and fetch charts",
                    f"bind the chart with `format: helm`, or {_BIND_THE_OUTPUT}",
                    body.key_span(key),
                )
            if key.lower() not in KUSTOMIZATION:
                raise InputError(
                    "posture does not know this key, so it cannot tell what it would load",
                    did_you_mean(key, KUSTOMIZATION, "remove it"),
                    body.key_span(key),
                )

    def _follow(self, node: Node, loads: Loads, folder: str, depth: int) -> None:
        if loads is None or is_null(node):
            return
        if isinstance(node, Seq):
            for item in node:
                self._follow(item, loads, folder, depth)
        elif not isinstance(loads, str):
            # Kustomize ignores the case of keys, as Go does.
            for key, value in fields.as_mapping(node, "this entry").items():
                self._follow(value, loads.get(key.casefold()), folder, depth)
        elif name := fields.as_text(node, "a path"):
            self._load(name, loads, folder, depth)

    def _load(self, name: Text, loads: str, folder: str, depth: int) -> None:
        is_inline = loads in ("patch", "plugin") and _INLINE.match(name)
        if loads == "plugin":
            for config in self._plugin_configs(name, folder, is_inline=bool(is_inline)):
                self._follow(config, _table_of_plugin(config), folder, depth)
        elif not is_inline:
            path = self._path(name.split("=", 1)[-1] if loads == "keyed file" else name, folder, name.span)
            if loads == "resource" and self._files.is_dir(path):
                self.enter(path, name.span, depth + 1)
            else:
                self._copy.add(_inside(path, folder, name.span), name.span)

    def _plugin_configs(self, name: Text, folder: str, *, is_inline: bool) -> Iterator[Map]:
        if is_inline:
            # The blank lines give its keys their lines in the kustomization.
            yield from _mappings(Source(name.span.path, "\n" * name.line + name, may_hold_secrets=True))
            return
        path = self._path(name, folder, name.span)
        if self._files.is_dir(path):
            raise InputError(
                "a folder of transformers or generators can compute the paths that they load",
                f"name its files instead, or {_BIND_THE_OUTPUT}",
                name.span,
            )
        yield from self._documents(_inside(path, folder, name.span), name.span)

    def _documents(self, path: str, named_at: Span | None) -> list[Map]:
        self._copy.add(path, named_at)
        return _mappings(replace(decode(path, self._copy.contents[path]), may_hold_secrets=True))

    def _path(self, name: str, folder: str, span: Span) -> str:
        if _REMOTE.match(name):
            raise InputError(
                "this names a remote file or repository, and posture fetches nothing",
                "copy it into the repository, as `kustomize localize` does, and name the copy",
                span,
            )
        steps = normalise(name).split("/")
        climbed = (f"{folder}{'/..' * count}" for count in range(steps.count("..")))
        if is_absolute(name) or "\0" in name or any(self._files.exists(f"{each}/.git") for each in climbed):
            raise InputError("this path leads out of the repository", "copy what it names into it", span)
        if not self._files.exists(path := normalise(f"{folder}/{name}")):
            raise InputError(
                missing_error(path).message, "check the path; it starts at the kustomization", span
            )
        return self._copy.path_in(folder, name, span)


def _inside(path: str, folder: str, span: Span) -> str:
    if not path.startswith(f"{folder}/") and (folder != "." or path.startswith("../")):
        raise InputError(
            "Kustomize loads no file from outside the kustomization's folder",
            "move the file, or list a folder that has its own kustomization",
            span,
        )
    return path


def _table_of_plugin(config: Map) -> Loads:
    kind = fields.text(config, "kind") or ""
    if config.get("apiVersion") != "builtin" or kind not in PLUGINS:
        raise InputError(
            f"{shown(kind)} is not built into Kustomize, or runs another program",
            _BIND_THE_OUTPUT,
            config.key_span("kind"),
        )
    return PLUGINS[kind]


def _mappings(source: Source) -> list[Map]:
    documents = load_documents(source, resolve_clash=_refuse_clash)
    return [fields.as_mapping(each, "this document") for each in documents]


def _refuse_clash(written: Node, merged: Node, merge_is_later: bool) -> NoReturn:
    raise InputError(
        "this key is also merged in with `<<`, and YAML libraries differ on which wins",
        "keep one of the two",
        written.span,
    )
