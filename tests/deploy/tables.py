"""Holding a reader's table of settings against its format's own list, and against `diff`."""

import json

from posture.deploy.compare.gains import gains
from tests.deploy.support import read


def rows_of(table, prefix=""):
    """Every row, by its dotted path."""
    found = {}
    for key, setting in table.items():
        found |= {prefix + key: setting, **rows_of(setting.inside or {}, f"{prefix}{key}.")}
    return found


def names_listed_in(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return {name for line in lines if not line.startswith("#") for name in line.split()}


def assert_row_is_honest(setting, one, other, name=""):
    """Two reports differ in this setting alone. That shows in one direction at least, unless it is inert."""
    assert not one.unread
    assert not other.unread
    assert bool(gains(one, other) or gains(other, one)) == (setting.role != "inert"), name


def assert_only_widening_gains(format, narrow, wide):
    narrower, wider = read(format, narrow), read(format, wide)
    assert gains(narrower, wider)
    assert gains(wider, narrower) == []


def keys_in_no_row(names, table):
    """A row with no table inside it stands for all that its value holds."""
    known = rows_of(table)
    whole = tuple(f"{name}." for name, setting in known.items() if setting.inside is None)
    return sorted(name for name in names if name not in known and not name.startswith(whole))


def assert_json_row_is_honest(format, document, name, setting, values):
    """Sets one key of a JSON document, in the first item of any list on its path, to each of two values."""
    reports = []
    for value in values:
        holder = changed = json.loads(json.dumps(document))
        *parents, key = name.split(".")
        for parent in parents:
            holder = holder.setdefault(parent, {})
            holder = holder[0] if isinstance(holder, list) else holder
        holder[key] = value
        reports.append(read(format, text=json.dumps(changed, indent=1)))
    assert_row_is_honest(setting, *reports, name)
