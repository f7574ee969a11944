"""Holding a reader's table against a list of dotted names."""

from posture.deploy.parsing.settings import setting_for
from tests.deploy.support import FIXTURES


def listed_names(file):
    return [line for line in (FIXTURES / file).read_text("utf-8").splitlines() if not line.startswith("#")]


def row_of(name, table):
    """The innermost row that speaks for a name, or None."""
    for part in name.split("."):
        setting = setting_for(part, table)
        if setting is None or setting.inside is None:
            return setting
        table = setting.inside
    return setting
