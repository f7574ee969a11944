"""Accounts that are looked up on the host, and not in an image."""

import re
from collections.abc import Iterator

from posture.deploy.model.grants import Group, User
from posture.deploy.parsing.placeholders import is_unset, shown, unset_reason
from posture.syntax.tree import Text

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*\$?")
_PLACEHOLDER_NAME = re.compile("[A-Z0-9_]+")
# Stock hosts keep the groups that carry rights, such as `disk` and `docker`, below 1000.
_ORDINARY_GROUP = re.compile("nobody|nogroup|[1-9][0-9]{3,9}")


def host_user(account: Text) -> User:
    is_root: bool | None = None
    reason = f"the host decides which uid its user ({shown(account)}) has"
    if is_unset(account):
        reason = unset_reason(account)
    elif _is_root(account):
        return User("root", True, reason="it runs as root on the host", span=account.span)
    elif re.fullmatch("[1-9][0-9]{0,9}", account) and int(account) < 2**32 - 1:
        is_root, reason = False, f"it runs as a uid other than 0 on the host ({shown(account)})"
    elif _NAME.fullmatch(account) and not _PLACEHOLDER_NAME.fullmatch(account) and account != "toor":
        is_root = False
        reason = f"it runs as a named account ({shown(account)}), and a stock host gives uid 0 to root alone"
    return User(account, is_root, reason=reason, span=account.span)


def host_group(group: Text) -> Group:
    return Group("root" if _is_root(group) else group, span=group.span)


def main_group(group: Text, user: str | None) -> Iterator[Group]:
    """The main group is a grant only if it may carry rights that the user does not have anyway."""
    if group != user and not _ORDINARY_GROUP.fullmatch(group):
        yield host_group(group)


def _is_root(account: str) -> bool:
    return re.fullmatch("root|0+", account) is not None
