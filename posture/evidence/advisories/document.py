"""One JSON file of advisories, on disk or in an archive."""

from dataclasses import dataclass
from typing import Any

from posture.evidence.advisories import limits
from posture.reading.decoding import decode
from posture.reading.errors import InputError
from posture.reading.json_data import load_json, span_of_key
from posture.reading.source import Source, Span

# Problems are kept until the end, so those in a larger file go without its text.
_EXCERPT_BYTES = 256 * 1024


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    data: bytes
    member: str | None = None

    def records(self) -> list[Any]:
        """A file holds one record, a list of them, or the `vulns` of an answer from the OSV API."""
        if self._has_too_many_values():
            raise self.error(
                f"the file holds more than the limit of {limits.DOCUMENT_VALUES:,} JSON values",
                "split it into one file a record",
            )
        try:
            value = load_json(decode(self.path, self.data))
        except InputError as error:
            raise self._placed(error.message, error.help, error.span or Span(Source(self.path))) from None
        if isinstance(value, dict) and "id" not in value and isinstance(value.get("vulns"), list):
            if value.get("next_page_token"):
                raise self.error(
                    "this is one page of a longer answer from the OSV API",
                    "save every page, and remove `next_page_token` from each",
                    "next_page_token",
                )
            value = value["vulns"]
        return value if isinstance(value, list) else [value]

    def error(self, message: str, help: str, key: str | None = None) -> InputError:
        """An error at a key, if it is written only once: otherwise the place would be a guess."""
        if key is None or len(self.data) > _EXCERPT_BYTES:
            return self._placed(message, help, Span(Source(self.path)))
        source = decode(self.path, self.data)
        is_unique = source.text.count(f'"{key}"') == 1
        return self._placed(message, help, span_of_key(source, key) if is_unique else Span(source))

    def _has_too_many_values(self) -> bool:
        # Parsed, a small value takes some thirty times its size, so bytes alone do not bound memory.
        size = len(self.data)
        return size > limits.DOCUMENT_VALUES and sum(map(self.data.count, b",[{")) > limits.DOCUMENT_VALUES

    def _placed(self, message: str, help: str, span: Span) -> InputError:
        if self.member is not None:
            line = f", line {span.line}" if span.line > 1 else ""
            return InputError(f"{self.member}{line}: {message}", help, Span(Source(self.path)))
        if len(self.data) > _EXCERPT_BYTES:
            span = Span(Source(self.path), span.line, span.column)
        return InputError(message, help, span)
