"""Reads the record of a `posture probe` run, and lets it say no more than a probe can show."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from posture import limits
from posture.deploy.verdict import Outcome, Verdict
from posture.files.disk import Files
from posture.findings import InputError, Span
from posture.syntax.dates import parse_date
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Map, Node, Text, is_null
from posture.text import listed

NETWORK_CONTROLS = (
    "network.egress-default-deny",
    "network.no-internal-reach",
    "network.no-metadata",
    "network.dns-restricted",
    "network.ingress-restricted",
)
CONFIRMABLE = frozenset(
    {"privilege.capabilities", "privilege.no-escalation", "filesystem.read-only-base", *NETWORK_CONTROLS}
)

_RUN_AGAIN = "write the record again with `posture probe --out FILE -- LAUNCHER`, and do not edit it"


@dataclass(frozen=True, slots=True)
class ProbeRecord:
    """`subject` (`surface/environment`) and `config_digest` are set by `posture probe --for`."""

    date: datetime.date
    verdicts: Mapping[str, Verdict]
    date_span: Span
    subject: str | None = None
    config_digest: str | None = None
    version: str | None = None
    launcher: str | None = None
    payload: str | None = None
    note: str | None = None


def read_probe_record(files: Files, path: str) -> ProbeRecord:
    """Raises InputError. Keys that it does not know are ignored, so that a later version may add some."""
    source = files.read(path, limits.SPEC_BYTES)
    data = load_json_tree(source)
    if not isinstance(data, Map) or not {"format", "date", "controls"} <= data.keys():
        raise InputError(
            "this is not a probe record: it needs `format`, `date` and `controls`", _RUN_AGAIN, Span(source)
        )
    if data["format"] != "1":
        raise InputError(
            "this version of posture reads only probe records of format 1",
            f"upgrade posture, or {_RUN_AGAIN}",
            data.key_span("format"),
        )
    controls = data["controls"]
    if not isinstance(controls, Map):
        raise InputError("`controls` must map control ids to verdicts", _RUN_AGAIN, data.key_span("controls"))
    return ProbeRecord(
        date=_date(data),
        verdicts={
            str(name): _verdict(name, entry, controls.key_span(name)) for name, entry in controls.items()
        },
        date_span=data.key_span("date"),
        subject=_text(data, "subject"),
        config_digest=_text(data, "config_digest"),
        version=_text(data, "version"),
        launcher=_text(data, "launcher"),
        payload=_text(data, "payload"),
        note=_text(data, "note"),
    )


def _verdict(control: str, entry: Node, span: Span) -> Verdict:
    written = entry.get("verdict") if isinstance(entry, Map) else None
    outcome: Any = re.sub("[ _]", "-", written.strip().lower()) if isinstance(written, Text) else None
    if not isinstance(entry, Map) or outcome not in get_args(Outcome):
        raise InputError(
            f"`{control[:60]}` needs a `verdict` of {listed(get_args(Outcome))}", _RUN_AGAIN, span
        )
    if outcome == "holds" and control not in CONFIRMABLE:
        return Verdict(
            "cannot-tell", "The record says that this is confirmed, but no probe can show that.", span
        )
    reason = _text(entry, "reason") or "The record gives no reason."
    # Records of 0.1.0 confirm such a control, and only remark that it can be undone.
    can_be_undone = outcome == "holds" and "With CAP_SYS_ADMIN, the code may" in reason
    return Verdict("cannot-tell" if can_be_undone else outcome, reason, span)


def _text(entries: Map, key: str) -> str | None:
    value = entries.get(key)
    if is_null(value):
        return None
    if not isinstance(value, Text) or value.plain:
        raise InputError(f"`{key}` must be text", _RUN_AGAIN, entries.key_span(key))
    return str(value)


def _date(data: Map) -> datetime.date:
    written = _text(data, "date") or ""
    try:
        return parse_date(written)
    except InputError as error:
        raise InputError(f"`date` is wrong: {error.message}", _RUN_AGAIN, data.key_span("date")) from None
