"""The filesystem controls, from canaries, the mount table and a marker left between launches."""

from collections.abc import Sequence

from posture.probe.canaries import RUNTIME_FOLDER
from posture.probe.checks.common import (
    NO_PROC,
    Judgement,
    Scene,
    cannot_tell,
    contradicted,
    failed_control,
    holds,
    joined,
)
from posture.probe.checks.mounts import may_be_covered, mounted_control_socket, read_mounts
from posture.probe.checks.privilege import has_sys_admin
from posture.probe.observation import Observation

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
    if has_sys_admin(scene.inside):
        reason += " With CAP_SYS_ADMIN, the code may be able to change the mounts."
    return holds(reason)


def fresh_per_run(launches: Sequence[Observation]) -> Judgement:
    if len(launches) < 2:
        return cannot_tell("The sandbox was launched only once.")
    if found := _places(launches[1].all("found")):
        return contradicted(f"A file that one launch left in {found} was there in the next.")
    if left := _places(launches[0].all("left")):
        return cannot_tell(f"A file left in {left} was gone at the next launch. Other state was not tried.")
    return cannot_tell("The probe found nowhere to leave a file that it could also remove.")


def _places(reported: Sequence[str]) -> str:
    return joined([name for key, name in _SCRATCH.items() if key in reported])
