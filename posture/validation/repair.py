"""Reports each mistake in a file once, and patches a copy of its tree until the rest can be checked."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from posture.findings import Finding
from posture.reading import limits
from posture.reading.source import Span
from posture.reading.suggest import nearest
from posture.reading.tree import Map, Node, Seq, Text, is_null, text_at
from posture.validation import wording
from posture.validation.document import Document, KeyPath
from posture.validation.editing import built, copied, node_at, remove_all
from posture.validation.fields import BadIdError
from posture.validation.indentation import is_key_among_entries, likely_homes
from posture.validation.model import BadValueError, Context, Model

_Model = TypeVar("_Model", bound=Model)

_MOST_PASSES = 16
_MOST_STRAY_KEYS = 3
# Reading one of these as unset would publish, count or pass what its author may have meant not to.
_NEVER_BLANK = frozenset({"withheld", "visibility", "bypassed", "contains"})


class Repair(Generic[_Model]):
    def __init__(
        self,
        document: Document[_Model],
        tree: Map,
        model: type[_Model],
        today: datetime.date,
        stand_ins: Mapping[str, object],
    ) -> None:
        self.document = document
        self.tree = document.tree = copied(tree)
        self.model = model
        self.context = Context(today)
        self.stand_ins = stand_ins
        self.stood_in: set[KeyPath] = set()
        self.keys: set[str] = set()
        self.removals: set[KeyPath] = set()
        self.reported: set[tuple[Span, str]] = set()

    def run(self) -> None:
        for _ in range(_MOST_PASSES):
            self.context.models.clear()
            try:
                self.document.value = self.model.model_validate(self.tree, context=self.context)
            except ValidationError as failure:
                if self._mend(failure.errors(include_url=False)):
                    continue
            break
        if self.document.value is None and not self.document.findings:
            self._report((), BadValueError("the file holds nothing to check", "fill it in"), self.tree.span)

    def _mend(self, errors: list[ErrorDetails]) -> bool:
        """One pass. False if there is no point in another."""
        for error in errors:
            if error["loc"] == ("format",) and "not supported" in error["msg"]:
                self._mend_value(error)
                return False
        self.keys |= {key for model in set(self.context.models.values()) for key in model.model_fields}
        if self._mend_indentation(errors):
            return self._apply_removals()
        stray: dict[KeyPath, list[str]] = defaultdict(list)
        for error in errors:
            if error["type"] == "extra_forbidden":
                stray[error["loc"][:-1]].append(str(error["loc"][-1]))
        for path, keys in stray.items():
            if not self._is_full():
                self._mend_keys(path, keys)
        for error in errors:
            # A renamed key may be the missing one, so those mappings wait for the next pass.
            waits = error["type"] == "missing" and error["loc"][:-1] in stray
            if error["type"] != "extra_forbidden" and not waits and not self._is_full():
                self._mend_value(error)
        return not self._is_full() and self._apply_removals()

    def _mend_indentation(self, errors: list[ErrorDetails]) -> bool:
        failed = {error["loc"][:end]: None for error in errors for end in range(1, len(error["loc"]) + 1)}
        for path in failed:
            if not self._is_full() and is_key_among_entries(self.tree, path, self.context, self.keys):
                self._report(path[:-1], wording.key_among_entries(path), self.document.key_span(*path))
                self.document.damaged.update(likely_homes(self.tree, path))
                if isinstance(node_at(self.tree, path), Map):
                    self.document.damaged.add(("?",))
                self.document.damaged.add(path)
                self.removals.add(path)
        return bool(self.removals)

    def _mend_keys(self, path: KeyPath, keys: list[str]) -> None:
        mapping = node_at(self.tree, path)
        assert isinstance(mapping, Map)
        model = self.context.models[id(mapping)]
        split = [key for key in keys if wording.is_comma_split(mapping, key)]
        if split:
            self._report(path, wording.COMMA_SPLIT, mapping.key_span(split[0]))
        unplaced = []
        for key in keys:
            unused = [name for name in model.model_fields if name not in mapping]
            needed = (name for name in unused if model.model_fields[name].is_required())
            is_misspelt = not split and key not in self.keys and len(keys) <= len(model.model_fields)
            match = (nearest(key, unused, cutoff=0.7) or nearest(key, needed)) if is_misspelt else None
            if match:
                span = mapping.key_span(key)
                self._report(path, wording.unknown_key(model, key, match), span)
                mapping[text_at(match, span)] = mapping[key]
            elif not split:
                unplaced.append(key)
            self.removals.add((*path, key))
        self._report_unplaced(path, mapping, model, unplaced)

    def _report_unplaced(self, path: KeyPath, mapping: Map, model: type[BaseModel], keys: list[str]) -> None:
        if len(keys) > _MOST_STRAY_KEYS or (keys and len(keys) == len(mapping) > 1):
            self._report(path, wording.misplaced_keys(model, keys, path), mapping.key_span(keys[0]))
            self.document.damaged |= {(*path, "?"), *((*path, name) for name in model.model_fields)}
            return
        for key in keys:
            is_block = isinstance(mapping[key], Map)
            if not mapping.flow and (key in self.keys or is_block):
                complaint = wording.misplaced_keys(model, [key], path)
                self.document.damaged.update(likely_homes(self.tree, (*path, key)))
            else:
                complaint = wording.unknown_key(model, key, nearest(key, model.model_fields))
            self._report(path, complaint, mapping.key_span(key))
            if is_block:
                self.document.damaged.add((*path, "?"))

    def _mend_value(self, error: ErrorDetails) -> None:
        path: KeyPath = error["loc"]
        complaint = error.get("ctx", {}).get("error")
        if path[-1:] == ("[key]",):
            self._report(path[:-1], complaint, self.document.key_span(*path[:-1]))
            if not isinstance(complaint, BadIdError):
                self._discard(path[:-1])
            return
        if isinstance(complaint, BadValueError) and complaint.key:
            path = (*path, complaint.key)
        holder, node = node_at(self.tree, path[:-1]), node_at(self.tree, path)
        model = self.context.models.get(id(holder))
        if model and isinstance(holder, Map) and node is not None and is_null(node):
            key = str(path[-1])
            if wording.is_comma_split(holder, key):
                complaint = wording.COMMA_SPLIT
            elif not model.model_fields[key].is_required() and key not in _NEVER_BLANK:
                self.removals.add(path)
                return
        if error["type"] == "missing" and model:
            complaint = wording.missing_key(model, path)
        elif not isinstance(complaint, BadValueError):
            complaint = wording.wrong_shape(error["input"], self.context.models.get(id(node)), path)
        if not self._follows_from_damage(path, node):
            self._report(path, complaint, self.document.value_span(*path))
        if not isinstance(complaint, BadIdError):
            self._discard(path)

    def _follows_from_damage(self, path: KeyPath, node: Node | None) -> bool:
        if node is None or path in self.document.damaged:
            return self.document.lost(*path)
        emptied = not isinstance(node, Text) and not node
        return emptied and any(damaged[: len(path)] == path for damaged in self.document.damaged)

    def _discard(self, path: KeyPath) -> None:
        """Put a stand-in for the value; failing that, remove it, or whatever cannot do without it."""
        self.document.damaged.add(path)
        holder = node_at(self.tree, path[:-1])
        key = path[-1] if path else None
        has_stand_in = key in self.stand_ins and path not in self.stood_in
        if isinstance(holder, Map) and id(holder) in self.context.models and has_stand_in:
            self.stood_in.add(path)
            holder[str(key)] = built(self.stand_ins[str(key)], self.document.value_span(*path))
        elif path and (
            node_at(self.tree, path) is None or (isinstance(key, int) and not isinstance(holder, Seq))
        ):
            self._discard(path[:-1])
        else:
            self.removals.add(path)

    def _apply_removals(self) -> bool:
        if () in self.removals:
            return False
        remove_all(self.tree, self.removals)
        self.removals.clear()
        return True

    def _is_full(self) -> bool:
        return len(self.document.findings) > limits.PROBLEMS_PER_FILE

    def _report(self, path: KeyPath, complaint: Any, span: Span) -> None:
        if (span, complaint.message) in self.reported or self._is_full():
            return
        self.reported.add((span, complaint.message))
        if len(self.document.findings) == limits.PROBLEMS_PER_FILE:
            complaint = BadValueError(
                "the file has too many problems to list", "mend these, then check again"
            )
        environment = _after(path, "environments", 0)
        control = _after(path, "controls", 2 if environment else 0)
        self.document.findings.append(
            Finding(
                "invalid-spec", "error", complaint.message, complaint.help, span, None, environment, control
            )
        )


def _after(path: KeyPath, key: str, index: int) -> str | None:
    return str(path[index + 1]) if path[index : index + 1] == (key,) and len(path) > index + 1 else None
