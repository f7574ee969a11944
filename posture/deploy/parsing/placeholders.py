"""Values that come from variables: they are never quoted, and one that is unset never holds."""

import glob
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase

from posture.deploy.model.facts import Fact, unknown
from posture.deploy.model.fields import Field
from posture.deploy.parsing import bounds
from posture.deploy.parsing.safe_text import SafeText
from posture.findings import InputError, Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text, map_at, seq_at, text_at
from posture.text import abridged, joined

# Stands in the text for a placeholder that has neither a value nor a default.
BLANK = "\ufffc"
_MOST_NAMED = 8
_LONGEST_QUOTE = 120
_LONGEST_SCAN = 4096
_PLACEHOLDER = regex(r"\$?\{\{[^{}]*+\}\}|\$\{(?>(?:[^{}]++|\{[^{}]*+\})*)\}|\$\w+")
_HAS_ANOTHER_VALUE = regex(r"\$\{\w+:?(?:\+|-.*\$)")


class Filled(Text):
    """Text with its placeholders filled in. Its first `certain` characters rest on no unset one."""

    __slots__ = ("certain", "given", "template", "unset")

    template: Text
    given: dict[str, str]
    unset: tuple[str, ...]
    certain: int

    @property
    def span(self) -> Span:
        return self.template.span

    def like(self, value: str) -> "Filled":
        """Other text that came from the same variables."""
        return filled(self.template, value, self.given, self.unset, 0)


def filled(template: Text, value: str, given: dict[str, str], unset: Iterable[str], certain: int) -> Filled:
    text = Filled(value)
    text.source, text.line, text.column = template.source, template.line, template.column
    text.plain, text.tag = False, template.tag
    text.template, text.given, text.unset, text.certain = (
        template,
        given,
        tuple(dict.fromkeys(unset)),
        certain,
    )
    return text


def fill(text: Text, pattern: re.Pattern[str], variables: Mapping[str, str]) -> Text:
    """For formats that are rendered by another tool. The pattern's last matching group is the name."""
    parts: list[str] = []
    given: dict[str, str] = {}
    unset: list[str] = []
    end = length = certain = 0
    for found in pattern.finditer(text):
        name = found[found.lastindex or 0].strip()
        if name in variables:
            given[name] = variables[name]
        else:
            certain = certain if unset else length + found.start() - end
            unset.append(name)
        parts.append(text[end : found.start()] + variables.get(name, BLANK))
        end, length = found.end(), length + len(parts[-1])
        refuse_long_value(length, text)
    if not parts:
        return text
    value = "".join(parts) + text[end:]
    return filled(text, value, given, unset, certain if unset else len(value))


def fill_tree(node: Node, pattern: re.Pattern[str], variables: Mapping[str, str]) -> Node:
    """A copy in which every value is filled."""
    size = 0

    def copy(node: Node) -> Node:
        nonlocal size
        if isinstance(node, Text):
            value = fill(node, pattern, variables)
            size += max(0, len(value) - len(node))
            refuse_long_value(size // 8, node)
            return value
        if isinstance(node, Map):
            mapping = map_at(node.span)
            mapping.update({key: copy(child) for key, child in node.items()})
            return mapping
        listed = seq_at(node.span)
        listed.extend(map(copy, node))
        return listed

    return copy(node)


def as_written(text: Text) -> Text:
    return text.template if isinstance(text, Filled) else text


def display(text: str) -> str:
    """A value for a grant's text: plain, and never the value of a variable."""
    is_variable = isinstance(text, Filled) and (text.given or text.unset)
    return shown(text).replace("`", "") if is_variable else _shortened(text)


def spellings_of(path: Filled) -> list[str]:
    """Spell a path as it is written, such as `${DATA}/x`, with no value or default of a variable.

    The path may be one field of its setting, as in `$DATA/x:/x:ro`, so each field that fits gives a spelling.
    """
    template = path.template[:_LONGEST_SCAN]
    written, spellings = _PLACEHOLDER.findall(template), []
    for field in re.split("[:,=]", _PLACEHOLDER.sub(BLANK, template)):
        own, written = written[: field.count(BLANK)], written[field.count(BLANK) :]
        if fnmatchcase(path, glob.escape(field).replace(BLANK, "*")):
            for each in own:
                names = (
                    n for n in (*path.unset, *path.given) if re.search(rf"(?<!\w){re.escape(n)}(?!\w)", each)
                )
                field = field.replace(BLANK, f"${{{next(names, '...')}}}", 1)
            spellings.append(field)
    return spellings


def display_path(path: Filled) -> str:
    spelling = next(iter(spellings_of(path)), "")
    spelling = re.sub(r"\$\{(\$\([^{}]*)\}", r"\1", without_digests(spelling))
    if not spelling or _PLACEHOLDER.fullmatch(spelling):
        return display(path)
    # A script's reader puts a `/` before what it knows to be an absolute path.
    spelling = re.sub(r"^/(?=\$\{PWD\}|\$\(mktemp)", "", spelling)
    return _shortened(re.sub(r"\$\{(\w+)\}(?!\w)", r"$\1", spelling))


def unset_start(path: Filled) -> tuple[str, str]:
    """Split a path after its last placeholder: into a key for that much, and the written path below it."""
    written, spellings = _PLACEHOLDER.findall(path.template[:_LONGEST_SCAN]), set(spellings_of(path))
    # A spelling leaves out what `${A:+x}` or `${A:-$B}` stands for.
    is_plain = not any(_HAS_ANOTHER_VALUE.match(each) for each in written)
    if is_plain and len(spellings) == 1 and "${...}" not in (spelling := spellings.pop()):
        below = spelling.rpartition("}")[2]
        below = below[below.find("/") :] if "/" in below and ".." not in below else ""
        return f"{spelling.removesuffix(below)} {path.removesuffix(below)}", below
    return f"{path.unset} {written} {path}", ""


def without_variables(path: str) -> str:
    """With `*` for what a variable gives, so that a grant may show it."""
    for value in filter(None, path.given.values() if isinstance(path, Filled) else ()):
        path = path.replace(value, BLANK)
    return path.replace(BLANK, "*")


def without_digests(text: str) -> str:
    """The reader of scripts tells two unknown values apart by digests, which mean nothing to a person."""
    return re.sub(r"(?:(?<=[\w)]) |(?<=\}))#[0-9a-f]{6}\b", "", text)


def refuse_long_value(length: int, text: Text) -> None:
    if length > bounds.FILLED_CHARACTERS:
        raise InputError("this value is over 1 MiB once its variables are filled in", "shorten it", text.span)


def with_value(text: Text, value: str) -> Text:
    """Return other text that has the same place and rests on the same variables."""
    return text.like(value) if isinstance(text, Filled) else text_at(value, text.span, plain=False)


def part_of(text: Text, start: int, end: int | None = None) -> Text:
    """A piece of a value, which is settled if it and the separator after it come before any unset name."""
    value = text[start:end]
    if isinstance(text, Filled):
        certain = end is not None and end < text.certain
        return filled(text.template, value, text.given, () if certain else text.unset, text.certain - start)
    return text_at(value, text.span, plain=False)


def concatenated(first: Text, separator: str, second: Text) -> Text:
    """Two values as one, at the place of the first."""
    parts = [part for part in (first, second) if isinstance(part, Filled)]
    given = {name: value for part in parts for name, value in part.given.items()}
    unset = [name for part in parts for name in part.unset]
    return filled(as_written(first), first + separator + second, given, unset, 0)


def is_unset(node: object) -> bool:
    return isinstance(node, Filled) and bool(node.unset)


def unset_reason(text: Text) -> str:
    names = text.unset if isinstance(text, Filled) else ()
    return f"it depends on {_variables(text, names)}, set outside the file"


def depending_on(text: Text, about: Field | Iterable[Field], facts: Iterable[Fact]) -> Iterator[Fact]:
    """The facts that follow from a value. A default can contradict, but never hold.

    Pass a generator: it is not run for a value that is unknown.
    """
    if not is_unset(text):
        yield from facts
        return
    yield unknown(about, unset_reason(text), text.span)
    if BLANK in text:
        return
    try:
        for fact in facts:
            yield replace(fact, assumed=True)
    except InputError:
        return  # The default is not a valid value, so the deployer must set one.


def shown(text: str) -> str:
    """A value as a reason may quote it."""
    if isinstance(text, Filled) and (text.given or text.unset):
        return f"the value from {_variables(text, [*text.given, *text.unset])}"
    return f"`{_shortened(text)}`"


def all_shown(texts: Iterable[str]) -> str:
    return joined(abridged(list(dict.fromkeys(map(shown, texts))), _MOST_NAMED))


def _variables(text: Text, names: Iterable[str]) -> str:
    public = [str(name) for name in dict.fromkeys(names) if not may_be_part_of_a_word(text, name)]
    if not public:
        return "a placeholder"
    return f"the placeholder{'s' if len(public) > 1 else ''} {all_shown(public)}"


def may_be_part_of_a_word(text: Text, name: str) -> bool:
    """Whether a placeholder stands as `word` does in `pa$word`, where it may be the end of a password."""
    after_a_letter = rf"[A-Za-z0-9][${{@]\{{?{re.escape(name)}\b"
    return not name.isupper() and re.search(after_a_letter, as_written(text)) is not None


def _shortened(text: str) -> str:
    # Secrets go first, since a login that is cut short no longer looks like one.
    text = " ".join(SafeText(text[:_LONGEST_SCAN].replace("`", "'"))[: _LONGEST_QUOTE + 1].split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
