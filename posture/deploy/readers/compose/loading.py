"""From Compose files to one merged model: variables, `include`, `extends` and overrides."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from posture import limits
from posture.deploy.model.facts import Fact
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import BLANK, is_unset, refuse_long_value, shown, unset_reason
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import Inputs, beside
from posture.deploy.readers.compose.interpolation import dotenv_values, interpolate
from posture.deploy.readers.compose.merging import (
    TAGS,
    merge,
    rebuilt,
    reset_uncovers_merge,
    reused_tag,
    without_tags,
)
from posture.deploy.readers.docker.values import chosen, one_or_more
from posture.findings import InputError, Source, Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text, is_null, map_at
from posture.syntax.yaml_tree import load_documents
from posture.text import did_you_mean

REMOTE = regex(r"[a-z][a-z0-9+]*://|git@")
# Marks a service whose base could not be read. No YAML key can be spelt like it.
UNREAD_BASE = "\0extends"


class Scope(NamedTuple):
    """How one file is read. That depends on what names it, and not only on where it lies."""

    folder: str
    """Where its relative paths start."""
    project_folder: str
    """Of the project that it is part of. An included project is one of its own."""
    env_files: tuple[str, ...]
    """They give placeholders their defaults. A later one wins."""

    def path(self, name: str) -> str:
        return beside(f"{self.folder}/", name)

    def name_of(self, path: str) -> str:
        """Return the name by which a file of this scope would refer to `path`."""
        # Both get one deep stem, or `relpath` would look at the working directory.
        stem = "/_" * limits.NESTING
        return posixpath.relpath(f"{stem}/{path}", f"{stem}/{self.folder}")


class Loader:
    """`unread` gathers what could not be followed, and could change any service."""

    def __init__(self, inputs: Inputs, first_path: str) -> None:
        folder = posixpath.dirname(first_path) or "."
        self.inputs = inputs
        self.top = Scope(folder, folder, (beside(first_path, ".env"),))
        self.unread: list[Fact] = []
        self.extenders: dict[str, dict[str, None]] = {}
        """The services that name each one in their `extends`."""
        self._parsed: dict[tuple[str, Scope], list[Map]] = {}
        self._scopes: dict[int, tuple[Source, Scope]] = {}
        self._defaults: dict[tuple[str, ...], dict[str, str]] = {}
        self._has_tags = False
        self._growth = 0
        self._merged = 0

    def load(self, paths: Sequence[str], at: Span | None = None) -> Map:
        return self._load(paths, self.top, (), at)

    def scope_of(self, node: Node) -> Scope:
        return self._scopes.get(id(node.source), (None, self.top))[1]

    def defaults(self, scope: Scope) -> Mapping[str, str]:
        if scope.env_files not in self._defaults:
            sources = filter(None, map(self.env_file, scope.env_files))
            values = {name: value for source in sources for name, value in dotenv_values(source).items()}
            self._defaults[scope.env_files] = values
        return self._defaults[scope.env_files]

    def env_file(self, path: str) -> Source | None:
        try:
            return self.inputs.read(path) if self.inputs.files.exists(path) else None
        except InputError:
            return None  # Its values could only have contradicted, and an error would quote its secrets.

    def _load(self, paths: Sequence[str], scope: Scope, chain: tuple[str, ...], at: Span | None) -> Map:
        model: Node | None = None
        for path in paths:
            if path in chain or len(chain) > limits.INHERITS_CHAIN:
                raise InputError("`include` goes round in a circle, or too deep", "remove this entry", at)
            for document in self._documents(path, scope, at):
                # As in Compose, a document goes over what it includes, and only then over what it extends.
                layer: Node | None = None
                for part in (*self._included(document, scope, (*chain, path)), document):
                    layer = self._merge(layer, part)
                assert isinstance(layer, Map)
                model = self._untagged(self._merge(model, self._with_bases(layer)))
        assert isinstance(model, Map)
        return model

    def _untagged(self, node: Node) -> Node:
        return without_tags(node) if self._has_tags else node

    def _merge(self, base: Node | None, over: Node) -> Node:
        if base is not None:
            self._merged += _size(base) + _size(over)
            if self._merged > 2 * limits.NODES:
                raise InputError(
                    f"`extends`, `include` and overrides merge more than {2 * limits.NODES:,} values",
                    "use fewer of them",
                    over.span,
                )
        return merge(base, over)

    def _documents(self, path: str, scope: Scope, named_at: Span | None) -> list[Map]:
        if (path, scope) not in self._parsed:
            # A copy, so that each value leads back to its scope even if the file is read in two.
            source = replace(self.inputs.read(path, named_at))
            self._scopes[id(source)] = source, scope
            documents = load_documents(source, tags=TAGS, resolve_clash=reset_uncovers_merge)
            if not documents:
                raise InputError("the file is empty", "add `services`, or stop referring to it", Span(source))
            self._has_tags |= "!" in source.text
            if "!" in source.text and "<<" in source.text and (shared := reused_tag(documents)) is not None:
                reason = f"versions of Compose differ on what `{shared.tag}` does inside a merged anchor"
                self.unread.append(unread(str(shared.tag), shared, shared.span, reason))
            if "$" in source.text or "\\" in source.text:
                documents = [rebuilt(document, self._interpolate, keep_tags=True) for document in documents]
            self._parsed[path, scope] = [
                fields.as_mapping(document, "a Compose file") for document in documents
            ]
        return self._parsed[path, scope]

    def _interpolate(self, text: Text) -> Text:
        value = interpolate(text, self.inputs.variables, lambda: self.defaults(self.scope_of(text)))
        self._growth += max(0, len(value) - len(text))
        refuse_long_value(self._growth // 8, text)
        return value

    def _included(self, document: Map, scope: Scope, chain: tuple[str, ...]) -> list[Map]:
        models = []
        for entry in fields.items(document, "include"):
            details = entry if isinstance(entry, Map) else map_at(entry.span)
            written = one_or_more(details, "path") if details is entry else [entry]
            names = [fields.as_text(name, "an include") for name in written]
            folder = chosen(details, "project_directory")
            places = names if folder is None else [*names, folder]
            if doubts := [reason for name in places if (reason := _why_unread(name))]:
                self.unread.append(
                    unread("include", entry, entry.span, f"an included file is not read: {doubts[0]}")
                )
            if names and all(map(_can_follow, places)):
                self._merged += 1000  # Empty files that include each other twice must run out too.
                paths = [scope.path(name) for name in names]
                home = scope.path(folder) if folder else posixpath.dirname(paths[0]) or "."
                env_files = [
                    scope.path(fields.as_text(name, "an env file"))
                    for name in one_or_more(details, "env_file")
                ]
                inner = Scope(home, home, (*(env_files or [beside(f"{home}/", ".env")]), *scope.env_files))
                models.append(self._load(paths, inner, chain, entry.span))
        return models

    def _with_bases(self, document: Map) -> Map:
        services = fields.mapping(document, "services")
        if not any(isinstance(service, Map) and "extends" in service for service in services.values()):
            return document
        resolved, copy = map_at(services.span), map_at(document.span)
        resolved.tag = services.tag
        resolved.update({name: self._extended(services, name, ()) for name in services})
        copy.update({**document, "services": resolved})
        return copy

    def _extended(self, services: Map, name: str, chain: tuple[int, ...]) -> Node:
        service = services[name]
        if not isinstance(service, Map) or is_null(extends := service.get("extends")) or extends is None:
            return service
        if id(service) in chain or len(chain) > limits.INHERITS_CHAIN:
            raise InputError("`extends` goes round in a circle, or too deep", "remove this one", extends.span)
        own = map_at(service.span)
        own.update({key: value for key, value in service.items() if key != "extends"})
        base, file = _base_named_in(extends)
        self.extenders.setdefault(base, {})[name] = None
        names = [base, file] if file else [base]
        for doubtful in filter(_why_unread, names):
            own[UNREAD_BASE] = doubtful
        result: Node = own
        if all(map(_can_follow, names)):
            if file:
                services = self._services_in(file)
            if base not in services:
                raise InputError(
                    f"it extends {shown(base)}, and there is no such service",
                    did_you_mean(base, services, "name a service of that file"),
                    base.span,
                )
            result = self._merge(self._untagged(self._extended(services, base, (*chain, id(service)))), own)
        result.tag = service.tag
        return result

    def _services_in(self, file: Text) -> Map:
        scope = self.scope_of(file)
        path = scope.path(file)
        model: Node | None = None
        for document in self._documents(
            path, scope._replace(folder=posixpath.dirname(path) or "."), file.span
        ):
            model = self._merge(model and self._untagged(model), document)
        assert isinstance(model, Map)
        return fields.mapping(model, "services")


def _base_named_in(extends: Node) -> tuple[Text, Text | None]:
    if isinstance(extends, Map):
        return fields.required_text(extends, "service", "`extends`"), fields.text(extends, "file")
    return fields.as_text(extends, "`extends`"), None


def _can_follow(name: Text) -> bool:
    return BLANK not in name and not REMOTE.match(name)


def _why_unread(name: Text) -> str | None:
    if is_unset(name):
        return unset_reason(name)
    return "it is fetched from elsewhere" if REMOTE.match(name) else None


def _size(node: Node) -> int:
    if isinstance(node, Text):
        return 1
    return 1 + sum(map(_size, node.values() if isinstance(node, Map) else node))
