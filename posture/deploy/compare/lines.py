"""Reduces text to the lines that carry meaning, without comments, messages or layout."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Comment, String

from posture.deploy.compare.shell_text import Stretch, stretches_of_shell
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


OBEYED_COMMENT = re.compile(
    r"#!|#\s*(?:syntax|escape|check)\s*=|#\s*(?:include|if|else|endif|define)(?:dir|def|ndef)?\s*[<\"/(]"
    r"|#\s*-\*-|#.*\bcoding[:=]|#@|#cloud-config|#SBATCH|#\s*///|//go:|//\s*\+build|//\s*#cgo|///\s*<"
    r"|.*(?:\{\{|\{%|<%)"
)
_LONGEST_LEXED = 512 << 10
_SHELL_SHEBANG = re.compile(r"#!.*\b(?:ba|da|a|k|z)?sh\b")
_TEMPLATE_ENDING = re.compile(r"\.(?:template|tmpl|tpl|in|j2|example|sample|dist)$")
# Pygments has no lexer for these, or a wrong one. Each takes a line that starts with `#` for a comment.
_HASH_COMMENTED = re.compile(r"\.(?:conf|acl|nft|env|cfg|service)$|^\.env\.|^Caddyfile")
_CODE = frozenset(
    {"Python", "JavaScript", "TypeScript", "TSX", "JSX", "Go", "Rust", "Java", "Kotlin", "C", "C++", "C#"}
    | {"PHP", "Ruby", "Terraform", "Nix", "Scheme", "JSON"}
)
_LEXED_AS = {".sb": ".scm", ".hcl": ".tf", ".tfvars": ".tf", ".jsonc": ".js", ".json": ".js", ".mts": ".ts"}
_CODE_WORD = re.compile(r"\w+|[-+*/%<>=!&|^]+|\S|\n")
_SHELL_WORD = re.compile(r"\\\n|;;&?|[;\n()]|&&|\|\|?|(?:\\.|[^\s;()|\\])+|\\")
_PLAIN_WORD = re.compile(r"\\\n|\n|\S+")
_BRACED_VARIABLE = re.compile(r"\$\{(\w+)\}(?![\w\[])")
_OPENS_A_SHELL_BLOCK = ("\n", "then", "do", "else", "{", "(", "&&", "||", "|")
_MESSAGE_CALL = re.compile(
    r"(?:print|e?println ?!|fmt \. Print\w*|warnings \. warn"
    r"|(?:self \. )?_?(?:log|logger|logging|console|LOG|LOGGER) \. "
    r"(?i:debug|info|warn|warning|error|exception|log|print)(?:f|ln)?) \( "
    r"(?:(?!file = (?!sys))[^()]|(?:len|str|repr) \( [^()]*\))*+\) (?:; )?\n"
)


def lines_of(source: Source, name: str) -> list[Line]:
    """`name` is a file's name, or its ending, and tells the language. In an unknown one, all counts."""
    text = source.text
    language, stretches = _read(text, name)
    if language is None:
        rows = enumerate(text.removesuffix("\n").split("\n") if text else [], 1)
        return [Line((row, "\n"), row, Span(source, number)) for number, row in rows]
    pattern = _CODE_WORD if language in _CODE else _SHELL_WORD if language == "Bash" else _PLAIN_WORD
    words = list(_words(text, stretches, pattern))
    if language in _CODE:
        words = _code_statements(words, source, language)
    else:
        words = _plain_statements(words, source, language)
    return [
        Line(
            tuple(word.text for word in own),
            source.line(number),
            Span(source, number),
            is_code=language in _CODE,
        )
        for number, own in groupby(words, lambda word: word.line)
    ]


def _read(text: str, name: str) -> tuple[str | None, list[Stretch]]:
    """Return the language, and the comments, messages and literals of the text."""
    name = _TEMPLATE_ENDING.sub("", posixpath.basename(name))
    if len(text) > _LONGEST_LEXED:
        return None, []
    if re.search("(?:Docker|Container)file|\\.dockerfile$", name):
        return "Docker", _hash_comments(text, with_line_end=True)
    if name.rpartition(".")[2] in ("sh", "bash") or _SHELL_SHEBANG.match(text):
        found = stretches_of_shell(text)
        return "Bash", _hash_comments(text) if found is None else found
    if _HASH_COMMENTED.search(name):
        return "Settings", _hash_comments(text)
    stem, ending = posixpath.splitext("file.py" if re.match("#!.*python", text) or name == "py" else name)
    lexer = find_lexer_class_for_filename(stem + _LEXED_AS.get(ending, ending))
    if lexer is None or lexer.name == "Text only":
        return None, []
    stretches = []
    tokens = lexer().get_tokens_unprocessed(f"{text}\n")
    for role, run in groupby(tokens, lambda token: _role(token[1])):
        (start, _, first), *rest = run
        written = first + "".join(value for _, _, value in rest)
        if role == "literal" and lexer.name in _CODE:
            stretches.append(Stretch(start, start + len(written), "literal"))
        elif role == "comment":
            stretches += _comment_lines(text, start, written, is_code=lexer.name in _CODE)
    return lexer.name, stretches


def _role(token: object) -> str | None:
    if token in Comment and token not in (Comment.Preproc, Comment.PreprocFile):
        return "comment"
    return "literal" if token in String else None


def _comment_lines(text: str, start: int, written: str, *, is_code: bool) -> Iterator[Stretch]:
    """In a file of settings, a lexer may take the `;` or `#` within a value for a comment."""
    for found in re.finditer(r"\S.*", written):
        at = start + found.start()
        before = text[text.rfind("\n", 0, at) + 1 : at]
        if is_code or not before.strip() or (before.endswith(" ") and found[0].startswith("# ")):
            yield Stretch(at, start + found.end(), "comment")


def _hash_comments(text: str, *, with_line_end: bool = False) -> list[Stretch]:
    """A Dockerfile's comment takes its line end along, and so may stand between continued lines."""
    found = re.finditer(r"(?m)^[ \t]*(#.*\n?)" if with_line_end else r"(?m)^[ \t]*(#.*)", text)
    return [Stretch(*each.span(1), "comment") for each in found]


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
        if text == "\\\n" or (text == "\n" and previous in (_OPENS_A_SHELL_BLOCK if is_shell else ("\n",))):
            continue
        if previous == "\n" and language not in ("Bash", "Docker", "Settings"):
            kept.append(_Word(_indent(source, line), line))
        kept.append(_Word(text, kept[-1].line if text == "\n" else line))
    return kept


def _code_statements(words: list[_Word], source: Source, language: str) -> list[_Word]:
    """Join the lines that a formatter may join, and drop the statements that only print."""
    kept: list[_Word] = []
    statement: list[_Word] = []
    brackets: list[int] = []  # How many commas each open bracket holds.
    indents = [0]
    for index, (text, line, is_literal) in enumerate(words):
        following = next((each.text for each in words[index + 1 : index + 50] if each.text != "\n"), "")
        if text in ("(", "[", "{"):
            brackets.append(0 if text == "(" else 1)
        elif text in (")", "]", "}") and brackets:
            brackets.pop()
        elif text == "," and brackets:
            brackets[-1] += 1
            if following in (")", "]", "}") and brackets[-1] > 1:
                continue
        if text != "\n":
            is_requoted = language in ("Python", "JavaScript", "TypeScript") and '"' not in text
            statement.append(_Word(text.replace("'", '"') if is_requoted else text, line, is_literal))
            continue
        if not statement or (language == "Python" and brackets):
            continue
        if language != "Python" and (
            statement[-1].text in ("(", "[", ",", "=") or following in (")", "]", ".")
        ):
            continue
        statement.append(_Word("\n", statement[-1].line))
        outline = " ".join(map(_outline, statement))
        is_docstring = language == "Python" and all(word.is_literal for word in statement[:-1])
        if not (is_docstring or _MESSAGE_CALL.fullmatch(outline)):
            if language == "Python":
                width = len(_indent(source, statement[0].line))
                indents = [*(each for each in indents if each < width), width]
                kept.append(_Word(" " * len(indents), statement[0].line))
            kept += statement
        statement = []
    return kept + statement


def _outline(word: _Word) -> str:
    """A string stands for any text, unless it may hold a call."""
    return "text" if word.is_literal and not re.search(r"\{[^}]*\(", word.text) else word.text


def _indent(source: Source, number: int) -> str:
    line = source.line(number)
    return line[: len(line) - len(line.lstrip())]
