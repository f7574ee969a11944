"""A closed world: each reader has a table of its format's settings, and what is in no row is not trusted."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from posture.deploy.model.facts import Doubt
from posture.deploy.model.fields import Field
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.findings import Span
from posture.syntax.tree import Map, Node, Seq, Text, is_null
from posture.text import nearest

Table: TypeAlias = Mapping[str, "Setting"]
"""By key. A key that ends in `*` stands for all that start so, and `*` alone for names that users choose."""

_MOST_SUGGESTIONS = 3


class Setting(NamedTuple):
    role: Literal["judged", "inert", "blocks_confirmation"]
    why: str = ""
    about: tuple[Field, ...] = ()
    inside: Table | None = None
    has_short_form: bool = False
    only_gives: bool = False


def judged(inside: Table | None = None, *, has_short_form: bool = False) -> Setting:
    """The reader turns it into facts. `inside` is the table of its mapping, or of each one in its list."""
    return Setting("judged", inside=inside, has_short_form=has_short_form)


def inert(why: str) -> Setting:
    """No value of it gives the code anything, so `diff` lets every change to it pass."""
    return Setting("inert", why)


def blocks_confirmation(about: Field | Iterable[Field], why: str) -> Setting:
    """While it is set, these fields are unknown, and any change to it may be weaker.

    `why` follows the setting's name, as in `can add mounts`. With no fields, only `diff` watches it.
    """
    return Setting("blocks_confirmation", why, (about,) if isinstance(about, Field) else tuple(about))


def only_gives(why: str) -> Setting:
    """It settles no field. To add or change it may be weaker, and to remove it is not."""
    return Setting("blocks_confirmation", why, only_gives=True)


def rows(keys: str, setting: Setting) -> dict[str, Setting]:
    """The same row for several keys, parted by spaces."""
    return dict.fromkeys(keys.split(), setting)


def setting_for(key: str, table: Table) -> Setting | None:
    if key in table:
        return table[key]
    patterns = [name for name in table if name.endswith("*") and key.startswith(name[:-1])]
    return table[max(patterns, key=len)] if patterns else None


def audit(node: Node, table: Table, path: str = "") -> Iterator[Doubt]:
    """A doubt for each setting that makes a field unknown, is in no row, or has an unexpected shape."""
    if not isinstance(node, Map):
        yield unread(path, node, node.span, f"{shown(path)} has a form that posture does not read")
        return
    strangers = 0
    for key, value in node.items():
        if is_null(value):
            continue
        setting, name = setting_for(key, table), f"{path}.{key}" if path else str(key)
        if setting is None:
            strangers += 1
            hint = spelling_hint(key, table, strangers)
            yield unread(
                name, value, node.key_span(key), f"posture does not know the setting {shown(name)}{hint}"
            )
        elif setting.role == "blocks_confirmation" and (value or isinstance(value, Text)):
            yield blocking_doubt(name, value, node.key_span(key), setting)
        elif setting.inside is not None:
            for item in value if isinstance(value, Seq) else [value]:
                if not is_null(item) and not (setting.has_short_form and isinstance(item, Text)):
                    yield from audit(item, setting.inside, name)


def spelling_hint(key: str, table: Table, strangers: int) -> str:
    """Suggest a row for a key that is in none. Searching is slow, so only the first few such keys get one."""
    match = nearest(key, table, 0.8) if strangers <= _MOST_SUGGESTIONS else None
    return f" (did you mean `{match}`?)" if match else ""


def unread(name: str, value: object, span: Span, reason: str) -> Doubt:
    """For a setting, or a neighbouring file, that could mean anything."""
    reason = f"{reason}, so no control is confirmed"
    return Doubt((Field.ANYTHING,), digest_of(value), name[:200], reason=reason, span=span)


def blocking_doubt(name: str, value: object, span: Span, setting: Setting) -> Doubt:
    reason = f"{shown(name)} {setting.why}"
    return Doubt(setting.about, digest_of(value), only_gives=setting.only_gives, reason=reason, span=span)
