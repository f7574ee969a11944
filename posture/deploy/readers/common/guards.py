"""Tells a peer that guards a sandbox, such as a proxy, from one that only runs beside it."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from posture.deploy.parsing.placeholders import with_value
from posture.patterns import regex
from posture.syntax.tree import Node, Seq, Text, seq_of

Role: TypeAlias = Literal["proxy", "firewall", "socket proxy"]

WHY_IT_MATTERS: dict[Role, str] = {
    "proxy": "it decides what gets in and out",
    "firewall": "it decides what gets out",
    "socket proxy": "it decides what the code may ask of the container engine",
}
QUIET_VARIABLES = (
    *("TZ", "LANG", "LC_*", "*DEBUG*", "*VERBOS*", "PYTHONUNBUFFERED", "*_VERSION"),
    *("LOG", "LOG_*", "*_LOG", "*_LOG_*", "*LOGLEVEL", "*LOGGING*"),
)
"""Patterns for the variables of a guard whose change lets nothing through."""
VERBOSITY = re.compile(r" (?:-q+|--(?:quiet|silent|verbose|debug)|--log[-.]?level[= ]\w+)(?= |$)", re.I)

_GUARD = regex(
    r"proxy|squid|privoxy|smokescreen|envoy|nginx|openresty|traefik|caddy|mitm|socat|socks|dante|gateway|egress"
    r"|outbound|ingress|firewall|iptables|nftables|dnsmasq|coredns|unbound|pihole|blocky|wireguard|openvpn|gluetun"
    r"|tailscale|cloudflared|tunnel|litellm"
    r"|(?<![a-z])(?:gate|guard|filter|relay|router|wall|fw|dns|vpn|edge)(?![a-z])",
    re.IGNORECASE,
)
_POLICY = regex(
    r"(?:allow|white|deny|block|black).?list|(?:allow|block|den[yi])(?:ed)?.(?:domain|url|dest|cidr|net|site)"
    r"|egress|/etc/(?:squid|nginx|envoy|haproxy|tinyproxy|caddy)",
    re.IGNORECASE,
)
_SOCKET_PROXY = regex(r"(?:sock(?:et)?|docker|podman|engine).?(?:proxy|guard|filter)|socat|haproxy", re.I)
_NAMES_A_GUARD = regex(r"(?:https?|all|ftp|socks5?)_proxy|(?:docker|container|buildkit)_host", re.I)


def looks_like_a_guard(marks: Iterable[str], settings: Iterable[str] = ()) -> bool:
    """`marks` are a peer's name, image and command. `settings` are its variables' names and mounts' targets.

    It is a guard only if it also leads somewhere that the sandbox cannot reach by itself.
    """
    return any(map(_GUARD.search, marks)) or any(map(_POLICY.search, settings))


def without_verbosity(command: Node | None) -> Node | None:
    """Leave out the options that only say how much a guard logs."""
    if isinstance(command, Text):
        return with_value(command, VERBOSITY.sub("", command)) if VERBOSITY.search(command) else command
    if not isinstance(command, Seq):
        return command
    words = [f" {each}" if isinstance(each, Text) else " " for each in command]
    pairs = [index for index in range(len(words)) if VERBOSITY.fullmatch("".join(words[index : index + 2]))]
    alone = (index for index, word in enumerate(words) if VERBOSITY.fullmatch(word))
    quiet = {*alone, *pairs, *(index + 1 for index in pairs)}
    kept = (each for index, each in enumerate(command) if index not in quiet)
    return seq_of(command.span, kept) or None


def is_socket_proxy(marks: Iterable[str]) -> bool:
    return any(map(_SOCKET_PROXY.search, marks))


def hosts_of_guards(variables: Mapping[str, str | None]) -> set[str]:
    """Return the hosts that a sandbox is told to use as its proxy or its container engine."""
    values = (value for name, value in variables.items() if value and _NAMES_A_GUARD.fullmatch(name))
    return {re.split("[:/]", value.rpartition("//")[2].rpartition("@")[2])[0] for value in values}
