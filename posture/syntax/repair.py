"""Reports each mistake in a file once, and patches a copy of its tree until the rest can be checked."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Generic, TypeVar

from posture import limits
from posture.findings import Finding, Span
from posture.syntax.document import Document, KeyPath, built, copied, node_at, remove_all
from posture.syntax.models import BadIdError
from posture.syntax.tree import Map, Node, Seq, Text, is_null, text_at
from posture.syntax.validating import BadValueError, Context, Mistake, MistakesError, Model, validated
from posture.text import listed, nearest, shown

_Model = TypeVar("_Model", bound=Model)

_MOST_PASSES = 16
_MOST_STRAY_KEYS = 3
# Reading one of these as unset would publish, count or pass what its author may have meant not to.
_NEVER_BLANK = frozenset({"withheld", "visibility", "bypassed", "contains", "lacks", "runtime", "covers"})
COMMA_SPLIT = BadValueError(
    "a comma splits the unquoted value before this",
    'inside `{ }` a comma ends a value: put the whole value in quotes ("...")',
)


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
                self.document.value = validated(self.model, self.tree, self.context)
            except MistakesError as failure:
                if self._mend(failure.mistakes):
                    continue
            break
        if self.document.value is None and not self.document.findings:
            self._report((), BadValueError("the file holds nothing to check", "fill it in"), self.tree.span)

    def _mend(self, mistakes: list[Mistake]) -> bool:
        """One pass. False if there is no point in another."""
        for mistake in mistakes:
            if mistake.path == ("format",) and "not supported" in str(mistake.complaint):
                self._mend_value(mistake)
                return False
        self.keys |= {key for model in set(self.context.models.values()) for key in model.fields}
        if self._mend_indentation(mistakes):
            return self._apply_removals()
        stray: dict[KeyPath, list[str]] = defaultdict(list)
        for mistake in mistakes:
            if mistake.kind == "stray key":
                stray[mistake.path[:-1]].append(str(mistake.path[-1]))
        for path, keys in stray.items():
            if not self._is_full():
                self._mend_keys(path, keys)
        for mistake in mistakes:
            # A renamed key may be the missing one, so those mappings wait for the next pass.
            waits = mistake.kind == "missing key" and mistake.path[:-1] in stray
            if mistake.kind != "stray key" and not waits and not self._is_full():
                self._mend_value(mistake)
        return not self._is_full() and self._apply_removals()

    def _mend_indentation(self, mistakes: list[Mistake]) -> bool:
        failed = {mistake.path[:end]: None for mistake in mistakes for end in range(1, len(mistake.path) + 1)}
        for path in failed:
            if not self._is_full() and is_key_among_entries(self.tree, path, self.context, self.keys):
                self._report(path[:-1], key_among_entries(path), self.document.key_span(*path))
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
        split = [key for key in keys if is_comma_split(mapping, key)]
        if split:
            self._report(path, COMMA_SPLIT, mapping.key_span(split[0]))
        unplaced = []
        for key in keys:
            unused = [name for name in model.fields if name not in mapping]
            needed = (name for name in unused if model.fields[name].is_required)
            is_misspelt = not split and key not in self.keys and len(keys) <= len(model.fields)
            match = (nearest(key, unused, cutoff=0.7) or nearest(key, needed)) if is_misspelt else None
            if match:
                span = mapping.key_span(key)
                self._report(path, unknown_key(model, key, match), span)
                mapping[text_at(match, span)] = mapping[key]
            elif not split:
                unplaced.append(key)
            self.removals.add((*path, key))
        self._report_unplaced(path, mapping, model, unplaced)

    def _report_unplaced(self, path: KeyPath, mapping: Map, model: type[Model], keys: list[str]) -> None:
        if len(keys) > _MOST_STRAY_KEYS or (keys and len(keys) == len(mapping) > 1):
            self._report(path, misplaced_keys(model, keys, path), mapping.key_span(keys[0]))
            self.document.damaged |= {(*path, "?"), *((*path, name) for name in model.fields)}
            return
        for key in keys:
            is_block = isinstance(mapping[key], Map)
            if not mapping.flow and (key in self.keys or is_block):
                complaint = misplaced_keys(model, [key], path)
                self.document.damaged.update(likely_homes(self.tree, (*path, key)))
            else:
                complaint = unknown_key(model, key, nearest(key, model.fields))
            self._report(path, complaint, mapping.key_span(key))
            if is_block:
                self.document.damaged.add((*path, "?"))

    def _mend_value(self, mistake: Mistake) -> None:
        path, kind, complaint = mistake
        if kind == "bad key":
            self._report(path, complaint, self.document.key_span(*path))
            if not isinstance(complaint, BadIdError):
                self._discard(path)
            return
        if complaint and complaint.key:
            path = (*path, complaint.key)
        holder, node = node_at(self.tree, path[:-1]), node_at(self.tree, path)
        model = self.context.models.get(id(holder))
        if model and isinstance(holder, Map) and node is not None and is_null(node):
            key = str(path[-1])
            if is_comma_split(holder, key):
                complaint = COMMA_SPLIT
            elif not model.fields[key].is_required and key not in _NEVER_BLANK:
                self.removals.add(path)
                return
        if kind == "missing key" and model:
            complaint = missing_key(model, path)
        elif complaint is None:
            complaint = wrong_shape(node, self.context.models.get(id(node)), path)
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


def is_key_among_entries(tree: Node, path: KeyPath, context: Context, keys: Collection[str]) -> bool:
    """Whether an entry that failed is really one of the format's `keys`, as `until` is beside acceptances."""
    holder, node = node_at(tree, path[:-1]), node_at(tree, path)
    if path[-1] not in keys or not isinstance(holder, Map) or holder.flow or id(holder) in context.models:
        return False
    return next(iter(node), None) not in keys if isinstance(node, Map) else not is_null(node)


def likely_homes(tree: Node, path: KeyPath) -> Iterator[KeyPath]:
    """Where the key at this path may belong: one or two levels out, or inside the entry above it."""
    holder, key = node_at(tree, path[:-1]), path[-1]
    homes = [path[:-levels] for levels in (2, 3) if len(path) >= levels]
    if isinstance(holder, Map) and (position := list(holder).index(str(key))):
        above = (*path[:-1], list(holder)[position - 1])
        if is_null(node_at(tree, above)):
            yield above
        homes.append(above)
    for home in homes:
        if isinstance(mapping := node_at(tree, home), Map) and key not in mapping:
            yield (*home, key)


def missing_key(model: type[Model], path: KeyPath) -> BadValueError:
    key = str(path[-1])
    description = model.fields[key].description
    meaning = f": {description[:1].lower()}{description[1:].rstrip('.')}"
    return BadValueError(f"{_name_of(path[:-1])} has no `{key}`", f"add `{key}`{meaning}")


def unknown_key(model: type[Model], key: str, match: str | None) -> BadValueError:
    keys = f"the keys here are {listed(model.fields, 'and')}; start your own with `x-`"
    return BadValueError(
        f"{shown(key)} is not a known key here", f"did you mean `{match}`?" if match else keys
    )


def misplaced_keys(model: type[Model], keys: Collection[str], path: KeyPath) -> BadValueError:
    first = shown(next(iter(keys)))
    what = f"{first} and {len(keys) - 1} more keys do" if len(keys) > 1 else f"{first} does"
    return BadValueError(
        f"{what} not belong {f'in {_name_of(path)}' if path else 'at the top level'}",
        f"check the indentation; the keys here are {listed(model.fields, 'and')}",
    )


def key_among_entries(path: KeyPath) -> BadValueError:
    return BadValueError(
        f"`{path[-1]}` is indented as if it were an entry of {_name_of(path[:-1])}",
        "line it up with the keys that it belongs with",
    )


def wrong_shape(value: Any, model: type[Model] | None, path: KeyPath) -> BadValueError:
    found = "nothing" if is_null(value) else "a list" if isinstance(value, list) else "text"
    if model:
        required = [name for name, field in model.fields.items() if field.is_required]
        fix = f"indent its keys below it: {listed(required or model.fields, 'and')}"
    else:
        fix = "write each entry as `id:` with its keys indented below it, and no leading dash"
    return BadValueError(f"{_name_of(path)} must be a mapping, but holds {found}", fix)


def is_comma_split(mapping: Map, key: str) -> bool:
    """Whether this key is really the rest of the value before it, as `b` is in `{how: a, b}`."""
    if not mapping.flow or key == next(iter(mapping)):
        return False
    value, span = mapping[key], mapping.key_span(key)
    after_key = span.source.line(span.line)[span.column - 1 + span.length :].lstrip()
    return " " in key or (isinstance(value, Text) and not value and not after_key.startswith(":"))


def _name_of(path: KeyPath) -> str:
    if not path:
        return "the file"
    if isinstance(path[-1], int):
        return f"entry {path[-1] + 1} of `{path[-2]}`"
    return shown(path[-1])
