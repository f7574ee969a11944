"""Tells which files look like part of a sandbox, although no reader takes them by themselves."""

import re
from contextlib import suppress
from typing import NamedTuple

from posture.deploy.recognising import text_of
from posture.files.disk import Files
from posture.findings import InputError
from posture.patterns import regex


class Part(NamedTuple):
    what: str
    name: str
    """A regular expression that is found in the path, in lower case."""
    mark: str = ""
    """A regular expression that is found in the text."""
    hints: tuple[str, ...] = ("",)
    """The mark needs one of these in the text, in lower case. Looking for them first is far quicker."""
    recipe: str = ""
    """The heading of the manual's recipe, if such a file can be a sandbox all by itself."""


CODE = r"\.(?:py|[cm]?[jt]sx?|go|rs|rb|java|kt|scala|cs|php|exs?)$"
_SCRIPT = r"\.(?:sh|bash|nft|rules|v4|v6)$|(?:^|/)[\w-]+$"
_LIST = r"[^/]*(?:\.(?:txt|conf|acl|list|ya?ml|json|toml|template)|(?<!\.)\b)$"
_SDK = "Code that calls an SDK"
_HOSTED = r"e2b|daytona|@vercel/sandbox|@cloudflare/sandbox|runloop|microsandbox|morphcloud|@codesandbox/sdk"

TERRAFORM = Part("Terraform", r"\.(?:tf|tfvars|tofu)$", recipe="Terraform")
DOCKERFILE = Part("a Dockerfile", r"(?:docker|container)file(?:\.[\w-]+)?$")
PARTS = (
    TERRAFORM,
    DOCKERFILE,
    Part(
        "code that calls a hosted sandbox's SDK",
        CODE,
        rf"""^(?:from|import) +(?:{_HOSTED})|(?:from|require\() *["']@?(?:{_HOSTED})|\bmodal\.Sandbox\b""",
        ("e2b", "daytona", "sandbox", "runloop", "morphcloud"),
        _SDK,
    ),
    Part(
        "code that calls a Docker SDK",
        CODE,
        r"\b(?:containers\.(?:run|create)|[cC]reate_?[cC]ontainer(?:Cmd|Async)?|ContainerCreate"
        r"|Docker::Container\.create)\(",
        ("docker", "podman", "bollard"),
        _SDK,
    ),
    Part(
        "code that starts a container or a jail",
        CODE,
        r"""["'`](?:--(?:cap-drop|security-opt|pids-limit|unshare-(?:all|net)|runtime=runsc|network=none)\b"""
        r"""|(?:docker|podman)["']?,?\s+["']?run\b)""",
        ("docker", "podman", "bwrap"),
        _SDK,
    ),
    Part(
        "code that makes Kubernetes pods",
        CODE,
        r"\b(?:create_namespaced_(?:pod|job)|createNamespaced(?:Pod|Job))\b",
        ("namespaced",),
        _SDK,
    ),
    Part(
        "code that confines a process",
        rf"{CODE}|\.(?:c|cc|cpp)$",
        r"\b(?:seccomp_load|landlock_restrict_self|CLONE_NEW(?:NS|USER|NET))\b|seccomp\.(?:NewFilter|LoadFilter)\(",
        ("seccomp", "landlock", "clone_new"),
        _SDK,
    ),
    Part("a seccomp profile", r"\.json$", r'"defaultAction"\s*:\s*"SCMP_', ("scmp_",)),
    Part("a seccomp profile", r"\.kafel$"),
    Part("an AppArmor profile", r"apparmor[^.]*(?:\.profile)?$|\.apparmor$"),
    Part("rules for sudo", r"(?:^|/)sudoers"),
    Part("a proxy's rules", rf"(?:squid|tinyproxy|privoxy|smokescreen|envoy|egress){_LIST}|\.acl$"),
    Part("a list of allowed hosts", rf"(?:allow|white)(?:ed)?[-_.]?(?:list|domains|hosts){_LIST}"),
    Part(
        "a firewall script",
        _SCRIPT,
        r"^[^#\n]*\b(?:ip6?tables(?:-restore)?[ \t]+[-<]|ipset[ \t]+add|nft[ \t]+(?:add|-f))|^table i",
        ("tables", "ipset", "nft", "table i"),
    ),
    Part(
        "a Kubernetes policy",
        r"\.ya?ml$",
        r"^kind: *(?:\w*NetworkPolicy|RuntimeClass|LimitRange|\w*RoleBinding)\b",
        ("kind:",),
    ),
)
_NAMES = {part.name: regex(part.name) for part in PARTS}


def part_of_a_sandbox(files: Files, path: str) -> Part | None:
    lower = path.lower()
    matching = {name for name, pattern in _NAMES.items() if pattern.search(lower)}
    candidates = [part for part in PARTS if part.name in matching]
    text = ""
    if any(part.mark for part in candidates):
        with suppress(InputError):
            text = text_of(files, path)
    words = text.lower()
    for part in candidates:
        if any(hint in words for hint in part.hints) and re.search(part.mark, text, re.MULTILINE):
            return part
    return None
