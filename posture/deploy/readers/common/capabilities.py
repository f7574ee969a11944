"""Linux's capabilities, from capabilities(7), and what code can undo with them."""

from collections.abc import Iterable, Iterator

from posture.deploy import controls as c
from posture.deploy.model.facts import Doubt
from posture.deploy.model.grants import Capability

_NAMES = """
    CHOWN DAC_OVERRIDE DAC_READ_SEARCH FOWNER FSETID KILL SETGID SETUID SETPCAP LINUX_IMMUTABLE
    NET_BIND_SERVICE NET_BROADCAST NET_ADMIN NET_RAW IPC_LOCK IPC_OWNER SYS_MODULE SYS_RAWIO SYS_CHROOT
    SYS_PTRACE SYS_PACCT SYS_ADMIN SYS_BOOT SYS_NICE SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG MKNOD LEASE
    AUDIT_WRITE AUDIT_CONTROL SETFCAP MAC_OVERRIDE MAC_ADMIN SYSLOG WAKE_ALARM BLOCK_SUSPEND AUDIT_READ
    PERFMON BPF CHECKPOINT_RESTORE
"""
CAPABILITIES = tuple(_NAMES.split())
"""In the order of their numbers, without the `CAP_`."""

_OVER_THE_KERNEL = ("ALL", "SYS_ADMIN", "SYS_MODULE", "SYS_RAWIO")


def undoing_doubts(kept: Iterable[Capability]) -> Iterator[Doubt]:
    """The restrictions that code can lift by itself, with capabilities that it can really use."""
    for each in kept:
        about: tuple[str, ...] = ()
        if each.over_host and each.name in _OVER_THE_KERNEL:
            about = (c.READ_ONLY, *c.MOUNTS, c.EGRESS)
        elif each.name in ("ALL", "SYS_ADMIN"):
            about = (c.READ_ONLY,)  # A user namespace may remount what was mounted inside it.
        elif each.over_host and each.name == "DAC_READ_SEARCH":
            about = (c.HOST_PATHS,)  # It opens files by handle, whatever is mounted.
        elif each.over_host and each.name == "NET_ADMIN":
            about = c.NETWORK
        if about:
            name = "every capability" if each.name == "ALL" else f"`{each.name}`"
            yield Doubt(
                about,
                reason=f"it has {name}, so it can lift this restriction",
                span=each.span,
                is_summary=True,
            )
