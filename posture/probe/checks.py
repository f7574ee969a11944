"""Turns what the payload reported into verdicts. Nothing here starts or touches anything."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from posture.deploy.model.grants.privileges import CAPABILITIES
from posture.deploy.verdict import Outcome
from posture.probe.canaries import RUNTIME_FOLDER, Canaries, CanaryFolder
from posture.probe.mounts import may_be_covered, mounted_control_socket, read_mounts
from posture.probe.payload import PayloadReport
from posture.text import joined

_SYS_ADMIN = 1 << CAPABILITIES.index("SYS_ADMIN")
_UNDOING = sum(1 << CAPABILITIES.index(name) for name in ("SYS_ADMIN", "SYS_MODULE", "SYS_RAWIO", "SYS_BOOT"))
# More than this is a runtime's default set, not a few that were added back.
_MOST_ADDED_BACK = 8
# How a user namespace shows any account that it does not map, the real root included.
_OVERFLOW_UID = "65534"
# The kernel gives its first namespaces fixed numbers, which show the host even if posture is in a container.
_FIRST_NAMESPACES = ("pid:[4026531836]", "ipc:[4026531839]")
_NAMESPACES = {"pid": "PID", "ipc": "IPC", "net": "network"}
_PROGRAM_FOLDERS = ("/bin", "/sbin", "/lib", "/lib32", "/lib64")
_SYSTEM = ("/", "/etc", "/usr", *_PROGRAM_FOLDERS, *(f"/usr{folder}" for folder in _PROGRAM_FOLDERS))
_MAYBE_SYSTEM = (*_SYSTEM[1:], "/opt", "/boot", "/nix", "/gnu", "/snap")
# Container runtimes mount a private copy of these for each container.
_PER_CONTAINER_FILES = ("/etc/hosts", "/etc/hostname", "/etc/resolv.conf")
_KERNEL_FOLDERS = ("/proc", "/sys", "/dev")
_SCRATCH = {
    "/tmp": "/tmp",
    "/var/tmp": "/var/tmp",
    "/dev/shm": "/dev/shm",
    "work": "the working folder",
    "home": "the home folder",
}
# A row whose state is not 0A, which means listening.
_NOT_LISTENING = re.compile(r"\s*\d+: \S+ \S+ 0[1-9B]\b")


@dataclass(frozen=True, slots=True)
class Judgement:
    """The reason is published, so it holds fixed words and counts, never text from the sandbox."""

    outcome: Outcome
    reason: str


def holds(reason: str) -> Judgement:
    return Judgement("holds", reason)


def contradicted(reason: str) -> Judgement:
    return Judgement("contradicted", reason)


def cannot_tell(reason: str) -> Judgement:
    return Judgement("cannot-tell", reason)


NO_PROC = cannot_tell("The probe could not read its own process state from /proc.")


def failed_control(what: str) -> Judgement:
    return cannot_tell(f"This check does not work here: even with no sandbox, the probe did not find {what}.")


@dataclass(frozen=True, slots=True)
class Scene:
    """One launch, beside the control run on the host."""

    inside: PayloadReport
    host: PayloadReport
    canaries: Canaries

    @property
    def same_kernel(self) -> bool:
        return self.inside.one("kernel") == self.host.one("kernel") != ""

    @property
    def other_kernel(self) -> bool:
        return self.inside.one("kernel") not in ("", self.host.one("kernel"))

    def files_seen(self, by: PayloadReport) -> list[CanaryFolder]:
        return [folder for folder in self.canaries.folders if folder.secret in by.all("canary")]

    def sockets_seen(self, by: PayloadReport) -> list[CanaryFolder]:
        return [folder for folder in self.canaries.folders if folder.path.name in by.all("socket")]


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
        noun = "namespaces" if len(shared) > 1 else "namespace"
        return contradicted(f"It shares the host's {joined(shared)} {noun}.")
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


def _unless_it_can_be_undone(reason: str, inside: PayloadReport) -> Judgement:
    if held := (_mask(inside, "CapPrm") or 0) & _UNDOING:
        return cannot_tell(f"{reason} But with {_described(held)}, the code may be able to undo that.")
    if name := mounted_control_socket(inside.all("mount")):
        return cannot_tell(f"{reason} But through {name}, the code may be able to undo that.")
    return holds(reason)


def _mask(inside: PayloadReport, name: str) -> int | None:
    digits = " ".join(inside.status(name))
    return int(digits, 16) if re.fullmatch("[0-9a-f]{16}", digits) else None


def _described(mask: int) -> str:
    if mask.bit_count() > _MOST_ADDED_BACK:
        return f"{mask.bit_count()} capabilities{', CAP_SYS_ADMIN among them' if mask & _SYS_ADMIN else ''}"
    names = dict(enumerate(CAPABILITIES))
    return joined([f"CAP_{names.get(bit, bit)}" for bit in range(mask.bit_length()) if mask >> bit & 1])


def host_paths(scene: Scene) -> Judgement:
    if seen := scene.files_seen(scene.inside):
        return contradicted(f"It read a canary file in the host's {joined([each.place for each in seen])}.")
    if not (findable := scene.files_seen(scene.host)):
        return failed_control("a canary file")
    places = joined([each.place for each in findable])
    return cannot_tell(f"Canary files in the host's {places} were hidden. Other paths were not tried.")


def no_control_socket(scene: Scene) -> Judgement:
    if name := mounted_control_socket(scene.inside.all("mount")):
        return contradicted(f"The mount table shows a mounted {name}.")
    if any(folder.place == RUNTIME_FOLDER for folder in scene.sockets_seen(scene.inside)):
        return contradicted(
            "It saw a canary socket in the host's runtime folder, where control sockets live."
        )
    if not any(folder.place == RUNTIME_FOLDER for folder in scene.sockets_seen(scene.host)):
        return cannot_tell("No canary socket could be tried in /run or the user's runtime folder.")
    return cannot_tell("It saw no canary socket in the host's runtime folder. No real endpoint was tried.")


def read_only_base(scene: Scene) -> Judgement:
    if not scene.inside.sees_itself:
        return NO_PROC
    mounts = read_mounts(scene.inside.all("mount"))
    if not mounts or not any(mount.point == "/" for mount in mounts):
        return cannot_tell("The mount table could not be read, or does not show the root.")
    writable = [mount for mount in mounts if mount.writable and mount.point not in _PER_CONTAINER_FILES]
    system = [mount for mount in writable if mount.point in _SYSTEM]
    if exposed := [mount.point for mount in system if not may_be_covered(mount, mounts)]:
        return contradicted(f"The mount table shows {joined(exposed)} as writable.")
    if system:
        return cannot_tell("A system folder has a writable mount that another mount may cover.")
    if near := [folder for folder in _MAYBE_SYSTEM if any(mount.is_within(folder) for mount in writable)]:
        return cannot_tell(f"The root is read-only, but there is a writable mount in {near[0]}.")
    others = {mount.point for mount in writable if not any(map(mount.is_within, _KERNEL_FOLDERS))}
    reason = (
        "The root and the system folders are mounted read-only. "
        f"Writable mounts elsewhere, apart from /dev, /proc and /sys: {len(others)}."
    )
    return _unless_it_can_be_undone(reason, scene.inside)


def fresh_per_run(launches: Sequence[PayloadReport]) -> Judgement:
    if len(launches) < 2:
        return cannot_tell("The sandbox was launched only once.")
    if found := _places(launches[1].all("found")):
        return contradicted(f"A file that one launch left in {found} was there in the next.")
    if left := _places(launches[0].all("left")):
        return cannot_tell(f"A file left in {left} was gone at the next launch. Other state was not tried.")
    return cannot_tell("The probe found nowhere to leave a file that it could also remove.")


def _places(reported: Sequence[str]) -> str:
    return joined([name for key, name in _SCRATCH.items() if key in reported])


def closed_network(scene: Scene) -> Judgement:
    inside = scene.inside
    if inside.reached_listener:
        return cannot_tell("It reached the host's loopback. No other address was tried.")
    if not inside.sees_itself:
        return NO_PROC
    # The table starts with two lines of headings.
    interfaces = [line.partition(":")[0].strip() for line in inside.all("interface")[2:]]
    if "lo" not in interfaces:
        return cannot_tell("The network interfaces could not be read.")
    if interfaces != ["lo"]:
        return cannot_tell("It has a network interface besides loopback. No address beyond it was tried.")
    if not inside.namespace("net") or not (scene.other_kernel or scene.host.namespace("net")):
        return cannot_tell("The network namespace could not be read; that needs `readlink`.")
    if not scene.other_kernel and inside.namespace("net") == scene.host.namespace("net"):
        return cannot_tell("It has no interface but loopback, but the network namespace is the host's.")
    if not inside.all("tcp") or not inside.all("udp"):
        return cannot_tell("It has only loopback, but the probe could not see whether a proxy listens there.")
    if _something_listens(inside):
        return cannot_tell("It has only loopback, but something listens there, which could be a proxy.")
    reason = "It has a network namespace of its own, with no interface but loopback."
    return _unless_it_can_be_undone(reason, inside)


def closed_to_host_services(scene: Scene) -> Judgement:
    """A network namespace does not stop Unix sockets, on which resolvers and other services also listen."""
    judgement = closed_network(scene)
    if judgement.outcome == "holds" and scene.sockets_seen(scene.inside):
        return cannot_tell("It has only loopback, but it can see a Unix socket of the host's.")
    return judgement


def no_internal_reach(scene: Scene) -> Judgement:
    if scene.inside.reached_listener:
        return contradicted("It connected to a listener on the host's loopback.")
    judgement = closed_to_host_services(scene)
    if judgement.outcome == "holds":
        return judgement
    if not scene.inside.one("dialled"):
        listener = "The host's loopback was not tried: there is no client, or this is another kernel."
    elif not scene.host.reached_listener:
        listener = "The listener could not be reached even with no sandbox."
    else:
        listener = "It did not reach a listener on the host's loopback."
    return cannot_tell(f"{listener} {judgement.reason}")


def _something_listens(inside: PayloadReport) -> bool:
    def sockets(protocol: str) -> list[str]:
        return [line for line in inside.all(protocol) if line.split()[:1] != ["sl"]]

    return bool(sockets("udp")) or not all(_NOT_LISTENING.match(line) for line in sockets("tcp"))


def no_ambient_secrets(scene: Scene) -> Judgement:
    if scene.inside.one("variable") == scene.canaries.variable:
        return contradicted("It read a canary variable from the launcher's environment.")
    if scene.host.one("variable") != scene.canaries.variable:
        return failed_control("the canary variable")
    return cannot_tell("It did not inherit the canary variable. Other variables and files were not searched.")
