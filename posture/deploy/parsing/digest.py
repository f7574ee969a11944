"""A digest of what a config means, whatever its layout. Stored probe records hold these."""

import hashlib
import json

from posture.deploy.parsing.placeholders import Filled
from posture.syntax.tree import Text

_BOOLEANS = {"True": "true", "TRUE": "true", "False": "false", "FALSE": "false"}


def digest_of(meaning: object) -> str:
    return hashlib.sha256(json.dumps(_plain(meaning), sort_keys=True).encode()).hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, Filled):
        # A default may come from an untracked `.env`, which differs from machine to machine.
        return [str(value.template), value.given] if value.unset else str(value)
    if isinstance(value, Text):
        return None if value.is_null else _BOOLEANS.get(value, value) if value.plain else value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value
