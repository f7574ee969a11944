"""What a set of mounted host paths exposes."""

import posixpath
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from posture.deploy.parsing.placeholders import shown
from posture.patterns import regex

_SOCKETS = (
    "/run/docker.sock",
    "/run/docker/containerd/containerd.sock",
    "/run/containerd/containerd.sock",
    "/run/k3s/containerd/containerd.sock",
    "/run/crio/crio.sock",
    "/run/podman/podman.sock",
    "/run/buildkit/buildkitd.sock",
    "/run/firecracker-containerd/containerd.sock",
    "/run/libvirt/libvirt-sock",
    "/run/systemd/private",
    "/run/user/*/docker.sock",
    "/run/user/*/podman/podman.sock",
    "/var/run/docker.sock",
    "/var/snap/lxd/common/lxd/unix.socket",
    "/var/snap/microk8s/common/run/containerd.sock",
)
# Only some hosts have these.
_POSSIBLE_SOCKETS = (
    "/run/dbus/system_bus_socket",
    "/run/user/*/bus",
    "/run/user/*/systemd/private",
    "/run/user/*/buildkit/buildkitd.sock",
    "/var/lib/kubelet/device-plugins/kubelet.sock",
    "/var/lib/kubelet/pod-resources/kubelet.sock",
    "/var/lib/lxd/unix.socket",
    "/var/lib/incus/unix.socket",
    "/tmp/firecracker.socket",
    "/mnt/wsl/docker-desktop/shared-sockets",
    "/pipe/*",  # Windows' named pipes, once cleaned.
    "/~/.docker/run/docker.sock",
    "/~/.docker/desktop/docker.sock",
    "/~/.colima/*/docker.sock",
    "/~/.lima/*/sock",
    "/~/.orbstack/run/docker.sock",
    "/~/.rd/docker.sock",
    "/~/.local/share/containers/podman/machine",
)
# With these, the code can command an orchestrator over the network.
_ADMIN_CREDENTIALS = (
    "/etc/kubernetes/admin.conf",
    "/etc/kubernetes/pki/ca.key",
    "/etc/rancher/*/k3s.yaml",
    "/etc/rancher/*/rke2.yaml",
    "/~/.kube/config",
)
# Through it, each process's root is within reach.
_PROCESSES = regex(r"/proc(/([0-9]+|self|thread-self)(/task(/[0-9]+)?)?)?")
_SOCKET_NAME = regex(
    r"(docker|containerd|crio|cri-o|podman|buildkit|firecracker|kubelet|libvirt|virtqemud|lxd|incus)"
    r"[\w.-]{0,40}[.-]sock(et)?(\.\w+|-ro)?$|^docker_engine$"
)
_RUNTIME_FOLDER = regex(
    r"/run/(user/[^/]+/)?(snap\.)?"
    r"(docker|containerd|cri-?o|cri-dockerd|podman|buildkit|firecracker|libvirt|lx[cd]|incus|k[03]s|kata"
    r"|(nri|vc|host-services|guest-services)(/|$))"
)
_DISK = regex(
    r"/dev/((s|v|xv|h)d[a-z]|nvme\d|mmcblk\d|dm-\d|md\d|sg\d|root$|k?mem$|port$|(disk|block)(/|$)|mapper/(?!control$))"
)
_ANY_SOCKET = regex(r"[._-]sock(et)?$")
_MAY_HOLD_SOCKETS = regex(
    r"^/(run|tmp|var|home|root|dev|~)(/|$)|^/proc(/[0-9]+)?$|^\.\.(/\.\.)*$|sock|(^|/)run(/|$)"
)
_HARMLESS_DEVICES = frozenset(f"/dev/{name}" for name in ("null", "zero", "full", "random", "urandom", "tty"))
BASE_SYSTEM = (
    "/bin", "/boot", "/efi", "/etc", "/lib", "/lib64", "/sbin", "/usr", "/usr/bin", "/usr/lib", "/usr/sbin",
)  # fmt: skip
LOCAL_PROGRAMS = ("/usr/local", "/usr/local/bin", "/usr/local/sbin", "/usr/local/lib")
# The host runs or obeys what is written in these, as root.
_OBEYED = regex(
    r"/(root|sys|proc|var|var/lib|var/spool|usr/local|usr/local/s?bin|(usr/)?lib/(modules|systemd(/system)?))"
    r"|/etc/(passwd|shadow|crontab|ld\.so\.preload|ssh|(sudoers|cron\.\w+|pam|profile)(\.d)?|systemd(/system)?)"
    r"|/(root/\.ssh|var/spool/cron|proc/sys/kernel|etc/kubernetes/manifests)(/.*)?"
    r"|/(proc/sys|etc/kubernetes|var/lib/(docker|containerd|kubelet))"
)


class Socket(NamedTuple):
    is_certain: bool
    reason: str


def control_socket_in(source: str) -> Socket | None:
    """Whether mounting this path gives, or may give, a runtime's control socket."""
    name, path = shown(source), cleaned(source)
    if _SOCKET_NAME.search(posixpath.basename(path)) or path in _SOCKETS:
        return Socket(True, f"{name} is a runtime's control socket, usable even if read-only")
    if path.startswith("/") and _leads_to(path, _SOCKETS):
        return Socket(True, f"{name} is mounted, and a runtime's control socket lies in it")
    if _ANY_SOCKET.search(path):
        return Socket(False, f"{name} is a socket, and the file does not say what it controls")
    if _RUNTIME_FOLDER.match(path) or _PROCESSES.fullmatch(path) or _may_lead_to_socket(path):
        return Socket(False, f"{name} holds a control socket on some hosts")
    # `/etc` as a whole is mounted for other reasons, and only root can read these.
    if path != "/etc" and path.startswith(("/", "~")) and _leads_to(_from_home(path), _ADMIN_CREDENTIALS):
        return Socket(False, f"{name} holds the credentials of a cluster's administrator on some hosts")
    return None


def may_start_processes(path: str) -> bool:
    """Whether this cleaned path is, or holds, a runtime's or a message bus's socket in `/run`."""
    return path.startswith("/run/") and bool(_RUNTIME_FOLDER.match(path) or _may_lead_to_socket(path))


def is_for_cluster_credentials(target: str) -> bool:
    """Whether a path in a sandbox is where `kubectl` looks by default."""
    return re.search(r"(^|/)\.kube(/config)?/?$", target) is not None


def may_hold_a_socket(path: str, writable: bool) -> bool:
    return path not in _HARMLESS_DEVICES and (writable or path == "/" or bool(_MAY_HOLD_SOCKETS.search(path)))


def exposes_devices(path: str) -> bool:
    return path in ("/", "/dev") or (path.startswith("/dev/") and not is_harmless_device(path))


def exposes_cgroups(path: str) -> bool:
    return "/sys/fs/cgroup/".startswith(posixpath.join(path, "")) or path.startswith("/sys/fs/cgroup/")


def is_disk(path: str) -> bool:
    return _DISK.match(path) is not None


def is_data_device(path: str) -> bool:
    """Whether it only makes or swallows bytes, so that mounting it gives nothing of the host."""
    return path in _HARMLESS_DEVICES and path != "/dev/tty"


def is_a_system_folder(root: str) -> bool:
    """Whether a sandbox's root is one of the host's own folders, and not a tree that was made for it."""
    path = cleaned(root)
    stock = ("/", "/home", "/root", "/var", "/var/lib", "/opt", "/srv", "/mnt", "/tmp", *BASE_SYSTEM)
    return path in stock or control_socket_in(path) is not None or (not path.strip("./") and ".." in path)


def controls_the_host(path: str) -> bool:
    """Whether writing to this cleaned path amounts to running code as the host's root."""
    return path == "/" or path in BASE_SYSTEM or _OBEYED.fullmatch(path) is not None


def is_within(path: str, folder: str) -> bool:
    """For cleaned paths. A folder is within itself."""
    return f"{path}/".startswith(posixpath.join(folder, ""))


def is_harmless_device(path: str) -> bool:
    return path in _HARMLESS_DEVICES or re.match("/dev/(shm|pts/ptmx|ptmx|log)(/|$)", path) is not None


@lru_cache(maxsize=1024)  # Every rule asks about the same few paths.
def cleaned(path: str) -> str:
    """The path with the stock host's links followed. A `..` after a link starts from where the link leads."""
    path = _following_links(re.sub("[/\\\\]+", "/", path))
    return _following_links(posixpath.normpath(path))


def _following_links(path: str) -> str:
    path = re.sub(r"^(/proc/([^/]+/root|1/cwd))+(/|$)", "/", path)
    return re.sub(r"^/var/run(?=/|$)", "/run", path)


def _may_lead_to_socket(path: str) -> bool:
    if path.startswith(".."):
        # It may climb as far as the root.
        return _leads_to(cleaned("/" + path), _SOCKETS + _POSSIBLE_SOCKETS)
    return path.startswith(("/", "~")) and _leads_to(_from_home(path), _POSSIBLE_SOCKETS)


def _from_home(path: str) -> str:
    return re.sub(r"^(~[^/]*|/root|/(home|Users)(/[^/]+)?)(?=/|$)", "/~", path)


def _leads_to(folder: str, sockets: Sequence[str]) -> bool:
    parts = folder.rstrip("/").split("/")
    return any(
        len(parts) <= len(steps)
        and all(step in (part, "*") for part, step in zip(parts, steps, strict=False))
        for steps in (socket.split("/") for socket in sockets)
    )
