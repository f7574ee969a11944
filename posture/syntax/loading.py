"""Reads one YAML file as a model."""

import datetime
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple, TypeVar

from posture import limits
from posture.files.disk import Files
from posture.findings import InputError, Source, Span, finding_from
from posture.syntax.document import Document
from posture.syntax.private_keys import slipped_keys
from posture.syntax.repair import Repair
from posture.syntax.tree import Map, Text
from posture.syntax.validating import Context, MistakesError, Model, validated
from posture.syntax.yaml_tree import ParsedYaml, parse_yaml
from posture.text import nearest

_Model = TypeVar("_Model", bound=Model)


class ParsedFile(NamedTuple):
    source: Source
    yaml: ParsedYaml | InputError


def parse_file(files: Files, path: str) -> ParsedFile:
    source = Source(path)
    try:
        source = files.read(path, limits.SPEC_BYTES)
        parsed = parse_yaml(source, drop_prefix="x-")
        if not parsed.documents:
            raise InputError("the file is empty", "start it with `format: 1`, or delete it")
        if len(parsed.documents) > 1:
            raise InputError(
                "the file holds more than one YAML document",
                "move this one to a file of its own, or remove the `---` above it",
                parsed.documents[1].span,
            )
    except InputError as error:
        return ParsedFile(source, error)
    return ParsedFile(source, parsed)


def read_document(
    file: ParsedFile, model: type[_Model], kind: str, today: datetime.date, stand_ins: Mapping[str, object]
) -> Document[_Model]:
    """Never raises for bad input: every mistake becomes a finding.

    `stand_ins` gives values for required keys that are missing or wrong, so that the rest is still checked.
    """
    document: Document[_Model] = Document(file.source)
    if isinstance(parsed := file.yaml, InputError):
        document.findings.append(finding_from(parsed, "invalid-yaml", Span(document.source)))
        return document

    tree = document.tree = parsed.documents[0]
    document.findings += [finding_from(error, "invalid-yaml", tree.span) for error in parsed.duplicates]
    if not isinstance(tree, Map) or not _resembles(tree, model):
        complaint = InputError(
            f"this is not {kind}: it has none of the keys that one has",
            "start it with `format: 1`, or move it if it is some other kind of file",
        )
        document.findings.append(finding_from(complaint, "invalid-spec", tree.span))
        return document
    document.skipped = list(islice(_skipped(tree, parsed), limits.PROBLEMS_PER_FILE))
    slipped = list(islice(slipped_keys(document.source, parsed), limits.PROBLEMS_PER_FILE))
    document.findings += (each.finding for each in slipped)
    if slipped and "visibility" not in model.fields:
        return document  # A draft leaves out a spec with a mistake, but would use any other file.
    try:
        document.value = validated(model, tree, Context(today))
    except MistakesError:
        Repair(document, tree, model, today, stand_ins).run()
    if any(each.key == "visibility" for each in slipped):
        document.damaged.add(("visibility",))
    if any(error.span and _opens_block(error.span) for error in parsed.duplicates):
        # Only the first of two blocks was read, so what seems to be missing may be in the second.
        document.damaged.add(("?",))
    return document


def _skipped(tree: Map, parsed: ParsedYaml) -> Iterator[tuple[str, Text, Map]]:
    sections: dict[int, str] = {}
    pending = [tree] if parsed.dropped else []
    while pending:
        for key, value in pending.pop().items():
            if isinstance(value, Map) and id(value) not in sections:
                sections[id(value)] = key
                pending.append(value)
    for holder, key, dropped in parsed.dropped:
        if id(holder) in sections and isinstance(key, Text) and isinstance(dropped, Map):
            yield sections[id(holder)], key, dropped


def _resembles(tree: Map, model: type[Model]) -> bool:
    keys = model.fields
    return any(key in keys for key in tree) or any(nearest(key, keys, 0.8) for key in list(tree)[:20])


def _opens_block(key: Span) -> bool:
    name = key.source.line(key.line)[key.column - 1 :].partition(":")[0]
    return "." not in name and key.source.line(key.line).partition("#")[0].rstrip().endswith(":")
