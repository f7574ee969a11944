"""Reduces text to the lines that carry meaning, without comments, messages or layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from posture.deploy.compare.languages import CODE, OBEYED_COMMENT, scan
from posture.deploy.compare.shell_text import Stretch
from posture.findings import Source, Span


@dataclass(frozen=True, slots=True)
class Line:
    words: tuple[str, ...]
    """What is compared. A line that ends a statement ends with a line feed."""
    text: str
    """What a terminal may show, once its secrets are masked."""
    span: Span
    path: tuple[str | None, ...] = ()
    """In a tree, the keys that lead to the value that it is part of. None stands for a list."""
    role: Literal["", "allows", "denies"] = ""
    is_code: bool = False
    """A dotted word in it is a host's name only between quotes."""

    @property
    def key(self) -> str:
        return ".".join(step for step in self.path if step is not None)


class _Word(NamedTuple):
    text: str
    line: int
    is_literal: bool = False


_CODE_WORD = re.compile(r"\w+|[-+*/%<>=!&|^]+|\S|\n")
_SHELL_WORD = re.compile(r"\\\n|;;&?|[;\n()]|&&|\|\|?|(?:\\.|[^\s;()|\\])+|\\")
_PLAIN_WORD = re.compile(r"\\\n|\n|\S+")
_BRACED_VARIABLE = re.compile(r"\$\{(\w+)\}(?![\w\[])")
_PASTED = re.compile(r"\$\{\{.*?\}\}|\$\{(\w+)\}|\$\{.*\}|\$[\w@*]+")
_CONTINUES_IN_SHELL = ("{", "(", "&&", "||", "|")
_SHELL_KEYWORDS = ("then", "do", "else")
_MESSAGE_CALL = re.compile(
    r"(?:print|e?println ?!|fmt \. Print\w*|warnings \. warn"
    r"|(?:self \. )?_?(?:log|logger|logging|console|core|LOG|LOGGER) \. "
    r"(?i:debug|info|notice|warn|warning|error|exception|log|print)(?:f|ln)?) \( "
    r"(?:(?:file = sys|(?:end|sep|flush|exc_info) =)|(?!\+\+|--)[^()=]|(?:len|str|repr) \( [^()=]*\))*+\) "
    r"(?:; )?"
)
_IP_SET = re.compile(r"(?:sudo )?ipset [^|&\n]*(?:\|\| true )?\n$")
_TOLERATING = re.compile(r" (?:--?exist|-!|\|\| true)(?= )")
_DESCRIPTION = "description = text"


def lines_of(source: Source, name: str) -> list[Line]:
    """`name` is a file's name, or its ending, and tells the language. In an unknown one, all counts."""
    text = source.text
    language, stretches = scan(text, name)
    if language is None:
        rows = enumerate(text.removesuffix("\n").split("\n") if text else [], 1)
        return [Line((row, "\n"), row, Span(source, number)) for number, row in rows]
    pattern = _CODE_WORD if language in CODE else _SHELL_WORD if language == "Bash" else _PLAIN_WORD
    words = list(_words(text, stretches, pattern))
    if language in CODE:
        words = _code_statements(words, source, language)
    else:
        words = _plain_statements(words, source, language)
    return [
        Line(
            tuple(word.text for word in own),
            source.line(number),
            Span(source, number),
            is_code=language in CODE,
        )
        for number, own in groupby(words, lambda word: word.line)
    ]


def is_more_tolerant(was: Line, now: Line) -> bool:
    """Tell whether a line differs at most in that adding to an IP set, or emptying one, no longer fails."""
    old, new = (" ".join(each.words) for each in (was, now))
    is_alike = (
        was.path == now.path and _IP_SET.match(old) and _TOLERATING.sub("", old) == _TOLERATING.sub("", new)
    )
    return (was.path, was.words) == (now.path, now.words) or bool(
        is_alike and set(_TOLERATING.findall(old)) <= set(_TOLERATING.findall(new))
    )


def _words(text: str, stretches: list[Stretch], pattern: re.Pattern[str]) -> Iterator[_Word]:
    line, at, counted_to = 1, 0, 0

    def word(written: str, offset: int, *, is_literal: bool = False) -> _Word:
        nonlocal line, counted_to
        line, counted_to = line + text.count("\n", counted_to, offset), offset
        return _Word(written, line, is_literal)

    for start, end, role in [*stretches, Stretch(len(text), len(text), "comment")]:
        yield from (word(found[0], found.start()) for found in pattern.finditer(text, at, start))
        is_comment = role == "comment" and text.startswith(("#", "//"), start)
        if role == "message":
            yield word(":", start)
        elif role == "prose":
            pasted = {each[1] or each[0].removeprefix("$") for each in _PASTED.finditer(text, start, end)}
            quote = text[start] if text[start] in "'\"" else ""
            yield word(" ".join([quote, *sorted(pasted)]), start)
        elif role == "literal" or (is_comment and OBEYED_COMMENT.match(text, start, end)):
            # To a shell, `a"b"` is one word and `a "b"` is two.
            is_shell = pattern is _SHELL_WORD
            before = "\0" if is_shell and text[start - 1 : start].strip(" \t\n(") else ""
            after = "\0" if is_shell and text[end : end + 1].strip(" \t\n;)") else ""
            for found in re.finditer(r".*\n|.+", f"{before}{text[start:end]}{after}"):
                offset = max(start, start + found.start() - len(before))
                yield word(found[0].replace("\n", "\0\n"), offset, is_literal=role == "literal")
        at = end
    yield word("\n", len(text.rstrip("\n")) if counted_to < len(text.rstrip("\n")) else counted_to)


def _plain_statements(words: list[_Word], source: Source, language: str) -> list[_Word]:
    kept: list[_Word] = []
    is_shell = language == "Bash"
    for text, line, _ in words:
        previous = kept[-1].text if kept else "\n"
        if is_shell:
            text = "\n" if text == ";" else _BRACED_VARIABLE.sub(r"$\1", text)
        if text == "\\\n" or (text == "\n" and (previous == "\n" or (is_shell and _goes_on(kept)))):
            continue
        if previous == "\n" and language not in ("Bash", "Docker", "Settings"):
            kept.append(_Word(_indent(source, line), line))
        kept.append(_Word(text, kept[-1].line if text == "\n" else line))
    return kept


def _goes_on(words: list[_Word]) -> bool:
    """Whether a shell takes the next line for part of the same statement."""
    is_keyword = words[-1].text in _SHELL_KEYWORDS and len(words) > 1 and words[-2].text == "\n"
    return is_keyword or words[-1].text in _CONTINUES_IN_SHELL


def _code_statements(words: list[_Word], source: Source, language: str) -> list[_Word]:
    """Drop the statements that only print or describe, and the line ends that a formatter may move."""
    kept: list[_Word] = []
    indents = [0]
    for statement in _statements(words, language):
        if _is_a_message(statement, language):
            continue
        if language == "Python":
            width = len(_indent(source, statement[0].line))
            indents = [*(each for each in indents if each < width), width]
            kept.append(_Word(" " * len(indents), statement[0].line))
        elif kept and statement[0].text == "}" and kept[-1].text == "\n":
            kept.pop()
        kept += statement
        if statement[-1].text not in ("{", ";"):
            kept.append(_Word("\n", statement[-1].line))
    return kept


def _statements(words: list[_Word], language: str) -> Iterator[list[_Word]]:
    """Yield each without its line ends, its trailing commas or its choice of quotes."""
    statement: list[_Word] = []
    commas: list[int] = []  # For each open bracket. In parentheses, a lone comma makes a tuple.
    words = [
        word
        for word, after in pairwise([*words, None])
        if word and not (after and word.text == after.text == "\n")
    ]
    for index, word in enumerate(words):
        text = word.text
        following = next((each.text for each in words[index + 1 : index + 3] if each.text != "\n"), "")
        if text in ("(", "[", "{"):
            commas.append(0 if text == "(" else 1)
        elif text in (")", "]", "}") and commas:
            commas.pop()
        elif text == "," and commas:
            commas[-1] += 1
            if following in (")", "]", "}") and commas[-1] > 1:
                continue
        if text != "\n":
            is_requoted = language in ("Python", "JavaScript", "TypeScript") and '"' not in text
            statement.append(word._replace(text=text.replace("'", '"')) if is_requoted else word)
        elif statement:
            is_broken = statement[-1].text in ("(", "[", ",", "=") or following in (")", "]", ".")
            if not (commas if language == "Python" else is_broken):
                yield statement
                statement = []
    if statement:
        yield statement


def _is_a_message(statement: list[_Word], language: str) -> bool:
    outline = " ".join(map(_outline, statement))
    if language == "Terraform":
        return outline == _DESCRIPTION
    is_docstring = language == "Python" and all(word.is_literal for word in statement)
    return is_docstring or _MESSAGE_CALL.fullmatch(f"{outline} ") is not None


def _outline(word: _Word) -> str:
    """A string stands for any text, unless it may hold a call."""
    return "text" if word.is_literal and not re.search(r"\{[^}]*\(", word.text) else word.text


def _indent(source: Source, number: int) -> str:
    line = source.line(number)
    return line[: len(line) - len(line.lstrip())]
