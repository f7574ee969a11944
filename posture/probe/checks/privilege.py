"""The privilege controls, from the process's own status and namespaces."""

import re

from posture.evidence.capabilities import CAPABILITIES
from posture.probe.checks.common import NO_PROC, Judgement, Scene, cannot_tell, contradicted, holds, joined
from posture.probe.observation import Observation

_SYS_ADMIN = 1 << CAPABILITIES.index("SYS_ADMIN")
# More than this is a runtime's default set, not a few that were added back.
_MOST_ADDED_BACK = 8
# How a user namespace shows any account that it does not map, the real root included.
_OVERFLOW_UID = "65534"
# The kernel gives its first namespaces fixed numbers, which show the host even if posture is in a container.
_FIRST_NAMESPACES = ("pid:[4026531836]", "ipc:[4026531839]")
_NAMESPACES = {"pid": "PID", "ipc": "IPC", "net": "network"}


def non_root(scene: Scene) -> Judgement:
    uids = scene.inside.status("Uid")
    if not scene.inside.sees_itself or len(uids) < 2:
        return NO_PROC
    if not scene.same_kernel:
        return cannot_tell("The sandbox may be on another kernel, so its account says nothing of the host's.")
    if uids[1] == _OVERFLOW_UID:
        return cannot_tell("The process has uid 65534, which a user namespace may map to any host account.")
    if scene.inside.one("owns-proc"):
        disguise = "" if uids[1] == "0" else ", though a user namespace shows it another uid"
        return contradicted(f"The process is root on the host{disguise}.")
    return cannot_tell("The process is not the kernel's root, but what holds it is not visible from inside.")


def no_host_sharing(scene: Scene) -> Judgement:
    links = {kind: link for kind in _NAMESPACES if (link := scene.inside.namespace(kind))}
    if not scene.inside.sees_itself:
        return NO_PROC
    if not scene.same_kernel:
        return cannot_tell("The sandbox may be on another kernel, so its namespaces cannot be compared.")
    shared = [
        _NAMESPACES[kind]
        for kind, link in links.items()
        if link == scene.host.namespace(kind) or link in _FIRST_NAMESPACES
    ]
    if shared:
        return contradicted(f"It shares the host's {joined(shared)} namespace{'s' * (len(shared) > 1)}.")
    if len(links) < len(_NAMESPACES) or not all(map(scene.host.namespace, _NAMESPACES)):
        return cannot_tell("The namespaces could not be read; that needs `readlink`.")
    return cannot_tell("Its PID, IPC and network namespaces are not the host's. Devices were not checked.")


def capabilities(scene: Scene) -> Judgement:
    if not scene.inside.sees_itself:
        return NO_PROC
    effective, permitted, inheritable, bounding = (
        _mask(scene.inside, name) for name in ("CapEff", "CapPrm", "CapInh", "CapBnd")
    )
    if effective is None or permitted is None or inheritable is None or bounding is None:
        return cannot_tell("The kernel does not report the process's capabilities.")
    held = effective | permitted
    latent = (inheritable | bounding) & ~held
    if held & _SYS_ADMIN or held.bit_count() > _MOST_ADDED_BACK:
        return contradicted(f"The process holds {_described(held)}.")
    if latent.bit_count() > _MOST_ADDED_BACK and scene.inside.status("NoNewPrivs") == ["0"]:
        return contradicted(f"A setuid program would gain {_described(latent)}: they were not dropped.")
    if held:
        return cannot_tell(f"The process holds {_described(held)}. A probe cannot judge the reasons.")
    if latent:
        return cannot_tell(f"It holds none, but its bounding or inheritable set keeps {_described(latent)}.")
    return holds("The effective, permitted, inheritable and bounding sets are empty.")


def no_escalation(scene: Scene) -> Judgement:
    if not scene.inside.sees_itself:
        return NO_PROC
    match scene.inside.status("NoNewPrivs"):
        case ["1"]:
            return holds("No-new-privileges is set.")
        case ["0"]:
            return contradicted("No-new-privileges is not set.")
    return cannot_tell("The kernel does not report whether no-new-privileges is set.")


def has_sys_admin(inside: Observation) -> bool:
    return bool((_mask(inside, "CapPrm") or 0) & _SYS_ADMIN)


def _mask(inside: Observation, name: str) -> int | None:
    digits = " ".join(inside.status(name))
    return int(digits, 16) if re.fullmatch("[0-9a-f]{16}", digits) else None


def _described(mask: int) -> str:
    if mask.bit_count() > _MOST_ADDED_BACK:
        return f"{mask.bit_count()} capabilities{', CAP_SYS_ADMIN among them' if mask & _SYS_ADMIN else ''}"
    names = dict(enumerate(CAPABILITIES))
    return joined([f"CAP_{names.get(bit, bit)}" for bit in range(mask.bit_length()) if mask >> bit & 1])
