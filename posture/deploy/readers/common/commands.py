"""Which shell commands inside a container can change its sandbox."""

import re
from collections.abc import Iterable, Iterator

from posture.deploy.model.watched import WatchedText
from posture.deploy.parsing.placeholders import as_written
from posture.findings import Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text, text_at, texts_in

FILTERS_PACKETS = regex(r"(?<![\w-])(?:ip6?tables|nft\b|ipset\b|ufw\b)")
SETS_PACKET_RULES = regex(
    r"(?i)\bip6?tables(?:-restore\b|[\w\"}-]* +-)|\b(?:nft +(?:-f|add)|ipset +add|ufw +\w)"
)
"""Unlike `FILTERS_PACKETS`, it does not match a script that only installs those programs."""
FILTERS = regex(
    rf"{FILTERS_PACKETS.pattern}|(?<![\w-])(?:nftables|dnsmasq|squid|tinyproxy|mitm(?:dump|proxy)"
    r"|resolv\.conf|ip +(?:-6 +)?(?:route|rule|link)\b)|firewall[\w-]*+(?:\.sh|\.py|[ \"']*$)",
    re.MULTILINE,
)
"""Matches what sets a firewall."""
CONFINES = regex(
    r"(?<![\w-])(?:(?:gosu|su-exec|setpriv|runuser|(?:s6-)?setuidgid|chpst|capsh|chroot|unshare|bwrap|nsjail"
    r"|firejail|prlimit|ulimit|umount|setrlimit|setuid|seccomp)\b|exec +timeout|su +[-\w$\"]|env +-i"
    r"|sudo +(?:-\w+ +){0,9}-u|mount +-|unset\b.{0,200}(?:TOKEN|KEY|SECRET|PASS|SOCK)|rm\b.{0,200}\.sock\b)"
)
"""Matches what starts the code with less than the container has."""
CONFINES_IN_CODE = regex(r"\b(?:ip6?tables|ipset|nftables|set(?:res?)?uid\(|setrlimit\(|seccomp)")
"""Matches the same two things in a program that is not a shell script."""
TAKES_ROOT = regex(
    r"\b(?:rm|deluser|gpasswd +-d|purge|remove|del)\b.{0,200}\bsudo|setcap +-r"
    r"|\bchmod\b.{0,200} [ugoa]*-[rwx]*s\b"
)
"""Matches what removes sudo, a setuid bit or a file's capabilities."""
GIVES_ROOT = regex(
    r"sudoers|NOPASSWD|doas\.conf|/etc/(?:shadow|pam\.d)|\b(?:setcap|chpasswd|passwd +-d)\b"
    r"|\b(?:chmod|install)\b.{0,200}?[ =](?:(?:[ugoa]*[ua][go]*)?[+=][rwxX]*s|0?[4-7][0-7]{3}\b)"
    r"|\b(?:usermod|useradd|adduser|addgroup|gpasswd)\b.{0,200}?[ ,=](?:sudo|wheel|docker|root|0)(?![\w/.-])"
    r"|\busermod\b.{0,200}? -a?G +\"?\$"
)
"""Matches what lets the code become root, or gives a program some of root's powers."""

_FREES_AN_AGENT = regex(r"--dangerously-(?:skip|bypass)[\w-]*|danger-full-access|bypassPermissions|--yolo\b")
_HARMLESS = regex(
    r"\s*+(?:sudo +)?(?:\w++=\S*+ +)*+(?:(?:apt|apt-get|apk|dnf|yum|microdnf|pip3?|pipx|uv|poetry|npm|pnpm"
    r"|yarn|bun|corepack|gem|bundle|cargo|rustup|go|composer|pre-commit)(?: +-\S++)*+"
    r"(?: +(?:install|add|update|upgrade|clean|cache|ci|i|sync|enable|mod|fetch|tool|pip)\b|\s*$)"
    r"|git +(?:config|submodule|lfs)\b|mkdir\b|sleep\b"
    r"|chmod +(?:[ua]?\+r?x|0?755) |rm +-rf +/var/(?:lib/apt|cache)/)(?>(?:[^;&|<>`(\\]++|[<>]=)*)$"
)
_MESSAGE = regex(r"""(?m)^[ \t]*+(?:#.*|(?:echo|printf)\b(?>(?:"[^"`$\n]*+"|[^;&|<>`(\n])*)$)""")
_ONE_TEXT = regex(r"<<|(?:[})]|done) *[>|]")
_SHELL_CALL = regex(r"""\s*+(?:\S*/)?(?:ba|da|a|z)?sh +-\w*c +(?:(["'])(.*)\1\s*|(.*))""", re.DOTALL)
_COMMAND = regex(
    r"""(?>(?:"(?>(?:[^"\\]++|\\.)*)"|'[^']*+'|\\.|(?<![^\s])#[^\n]*+|(?<!&)&(?!&)|[^;&\n])+)""", re.DOTALL
)


def is_harmless(command: str) -> bool:
    """Tell whether a command only installs packages, prints a message or the like."""
    return _HARMLESS.match(command) is not None or not without_messages(command).strip()


def without_messages(script: str) -> str:
    return _MESSAGE.sub("", script)


def watched_agent_switches(texts: Iterable[str], span: Span) -> Iterator[WatchedText]:
    """The code's own program is not watched, except where it tells an agent to drop its own limits."""
    if found := {each for text in texts for each in _FREES_AN_AGENT.findall(without_messages(text))}:
        yield WatchedText(
            label="a switch that turns off an agent's own checks",
            pieces=tuple(text_at(each, span) for each in sorted(found)),
            language="txt",
            only_gives=True,
            reason="the agent then uses all that the sandbox allows, without asking",
            span=span,
        )


def gives_root(text: str) -> bool:
    return any(GIVES_ROOT.search(line) and not TAKES_ROOT.search(line) for line in text.split("\n"))


def changes_the_sandbox(text: str) -> bool:
    return any(each.search(text) for each in (FILTERS, CONFINES, TAKES_ROOT, GIVES_ROOT))


def commands_in(node: Node) -> Iterator[Text]:
    """Yield the simple commands of a line of shell, a list of arguments, or a mapping of either.

    Placeholders stay as they are written, so no value of a variable is in them.
    """
    if isinstance(node, Map):
        yield from (command for each in node.values() for command in commands_in(each))
        return
    line = " ".join(map(as_written, texts_in(node)))
    if call := _SHELL_CALL.fullmatch(line):
        line = call[2] or call[3] or ""
    if _ONE_TEXT.search(line):
        yield text_at(line, node.span)  # A here-document, or what a group prints, is data.
        return
    is_block = isinstance(node, Text) and "\n" in line
    row, position = node.line, 0
    for found in _COMMAND.finditer(line):
        command = found[0].lstrip(" \t\n\\")
        start = found.end() - len(command)
        row, position = row + (line.count("\n", position, start) if is_block else 0), start
        if command := " ".join(command.replace("\\\n", " ").split()):
            yield text_at(command, Span(node.source, row))
