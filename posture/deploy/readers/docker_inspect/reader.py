"""Reads the dumps of containers. A dump holds secrets, so most of its text is hidden at once."""

import re
from collections.abc import Iterator

from posture.deploy.model.facts import Fact, known, protection, unknown
from posture.deploy.model.fields import CGROUP_LIMITS, Field
from posture.deploy.model.grants import Power, Privilege
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.settings import audit, unread
from posture.deploy.reader import Inputs, Reader, Reading
from posture.deploy.readers.docker.container import container_facts
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.deploy.readers.docker_inspect.table import CONTAINER_DUMP, THROTTLES
from posture.deploy.readers.docker_inspect.translation import is_from_podman, service_of, without_zeros
from posture.findings import InputError, Source, Span
from posture.syntax.json_tree import load_json_stream, load_json_tree
from posture.syntax.tree import Map, Node, Seq, map_of, nodes_in

# An excerpt may show a switch, a number, the start of a list, or one of these fields.
_HARMLESS_LINE = re.compile(
    r"""\s*+"(?:(?:HostConfig|Privileged|ReadonlyRootfs|PublishAllPorts|Memory|MemorySwap|NanoCpus|CpuQuota
    |PidsLimit|ShmSize|CapAdd|CapDrop|BoundingCaps|SecurityOpt|MaskedPaths|ReadonlyPaths)"
    :\s*+(?:true|false|null|-?[0-9]++|[\[{][\]}]?)
    |(?:User|Image|Runtime|NetworkMode|PidMode|IpcMode|UTSMode|UsernsMode|CgroupnsMode|AppArmorProfile)"
    :\s*+"[\w@:/.-]*+"),?""",
    re.VERBOSE,
)
_STOCK_PROFILE = re.compile(r"docker-default|containers-default-[0-9.]+")
_HOW_TO_DUMP = "save what `docker inspect NAME` or `podman inspect NAME` prints"


class InspectReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.dumps: dict[str, Map] = {}
        for source in inputs.sources():
            found = [each for each in _objects(source) if isinstance(each, Map) and "HostConfig" in each]
            if not found:
                raise InputError("the file holds no container", _HOW_TO_DUMP, Span(Source(source.path)))
            bounds.at_most(bounds.OBJECTS, len(self.dumps) + len(found), "containers", found[0].span)
            for dump in found:
                name = (fields.text(dump, "Name") or "").removeprefix(
                    "/"
                ) or f"container-{len(self.dumps) + 1}"
                if name in self.dumps:
                    raise InputError("two containers have this name", "keep one", dump.key_span("Name"))
                self.dumps[name] = dump

    def targets(self) -> list[str]:
        return list(self.dumps)

    def find(self, target: str) -> str | None:
        return super().find(target.removeprefix("/"))

    def read(self, target: str) -> Reading:
        written = self.dumps[target]
        dump = fields.as_mapping(without_zeros(written), "a container")
        service = service_of(written, dump)
        # These are in no digest, since stored ones were made without them.
        more = {"labels": fields.mapping(dump, "Config").get("Labels"), "blkio_config": _throttles(dump)}
        described = map_of(service.span, {**service, **more})
        facts = [
            *audit(dump, CONTAINER_DUMP),
            *_missing_parts(written),
            *_access_policy(dump),
            *container_facts(described, Surroundings(self.inputs, is_podman=is_from_podman(written))),
        ]
        if (cgroups := fields.text(fields.mapping(dump, "HostConfig"), "Cgroups")) == "disabled":
            reason = "it has no cgroup, so no limit binds it"
            facts.append(unknown(CGROUP_LIMITS, reason, cgroups.span, cgroups))
        # Ids and times differ from one run to the next, and values can be secret: the digest has neither.
        names = sorted(entry.partition("=")[0] for entry in fields.texts(service, "environment"))
        return Reading(service.span, facts, {**service, "environment": names})


def _objects(source: Source) -> list[Node]:
    """A list, one object, or one object on each line as `--format '{{json .}}'` prints them."""
    lines = (line if _HARMLESS_LINE.fullmatch(line) else "" for line in source.text.split("\n"))
    hidden = Source(source.path, "\n".join(lines))
    try:
        several = load_json_stream(source) if source.text.lstrip().startswith("{") else None
        trees = several if several and len(several) > 1 else [load_json_tree(source)]
    except InputError as error:
        span = error.span._replace(source=hidden) if error.span else None
        message = "a key is written twice" if "twice" in error.message else error.message
        raise InputError(message, _HOW_TO_DUMP, span) from None
    for tree in trees:
        for node in nodes_in(tree):
            node.source = hidden
    return [each for tree in trees for each in (tree if isinstance(tree, Seq) else [tree])]


def _throttles(dump: Map) -> Map:
    host = fields.mapping(dump, "HostConfig")
    return map_of(host.span, {key: host.get(key) for key in THROTTLES.split()})


def _missing_parts(written: Map) -> Iterator[Fact]:
    """An engine always prints these, so a dump without one was cut down, and absence proves nothing."""
    host = fields.mapping(written, "HostConfig")
    wanted = [(written, key) for key in ("Config", "Mounts", "NetworkSettings")]
    wanted += [
        (host, key) for key in ("Privileged", "CapAdd", "SecurityOpt", "NetworkMode", "PidMode", "Devices")
    ]
    for holder, key in wanted:
        if key not in holder:
            yield unread(key, None, holder.span, f"the dump has no `{key}`")


def _access_policy(dump: Map) -> Iterator[Fact]:
    profile, label = fields.text(dump, "AppArmorProfile"), fields.text(dump, "ProcessLabel")
    if profile is not None and profile == "unconfined":
        reason = "it runs with no AppArmor profile"
        yield Privilege(Power.NO_ACCESS_POLICY, "AppArmor", reason=reason, span=profile.span)
    elif profile is not None:
        is_stock = bool(_STOCK_PROFILE.fullmatch(profile))
        yield protection("it has an AppArmor profile", profile.span, digest_of(is_stock or profile))
        if is_stock:
            yield known(Field.ACCESS_POLICY, "the engine gave it its default AppArmor profile", profile.span)
    if label is not None:
        # The host may only log what the policy would refuse, so a label confirms nothing.
        yield protection("it has an SELinux label", label.span, digest_of(label.split(":")[:3]))
