"""Breaks text into lines for SVG, which does not wrap by itself."""

import unicodedata
from collections.abc import Iterator

# Widths in ems, at or a little above those of bold Arial and the fonts that share its metrics.
_WIDTHS = {
    **dict.fromkeys(" ,.'|ijlI/", 0.28),
    **dict.fromkeys("!():;-[]ft", 0.34),
    "r": 0.39,
    **dict.fromkeys("aceksvxyzJ0123456789", 0.56),
    **dict.fromkeys("bdghnopqu", 0.62),
    **dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZw&", 0.78),
}


def wrap(text: str, ems: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}") <= ems:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, ems)
    return lines


def _pieces(word: str, ems: float) -> Iterator[str]:
    start, used = 0, 0.0
    for index, character in enumerate(word):
        width = _width_of(character)
        if used + width > ems and index > start:
            yield word[start:index]
            start, used = index, 0.0
        used += width
    yield word[start:]


def _width(text: str) -> float:
    return sum(map(_width_of, text))


def _width_of(character: str) -> float:
    if character in _WIDTHS:
        return _WIDTHS[character]
    if character.isascii():
        return 1.0 if character in "mMW@%" else 0.7
    if unicodedata.combining(character):
        return 0.0
    is_wide = unicodedata.east_asian_width(character) in "WF" or not character.isalpha()
    return 1.25 if is_wide else 0.85
