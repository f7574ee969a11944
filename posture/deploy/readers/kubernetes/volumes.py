"""What a container mounts, and what backs each volume: a path on the node, other storage, or a doubt."""

import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model.facts import Fact, MountPoint, protection, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Device, Limit, Mount, Power, Privilege, Storage, Volume
from posture.deploy.model.host_paths import control_socket_in
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import (
    as_written,
    concatenated,
    display,
    is_unset,
    shown,
    unset_reason,
)
from posture.deploy.readers.common.containers import image_facts, mount_facts
from posture.deploy.readers.common.mount_table import parts_mounted_over
from posture.deploy.readers.kubernetes.objects import Cluster, Object
from posture.deploy.readers.kubernetes.pods import Pod
from posture.deploy.readers.kubernetes.table import DRIVER_VOLUMES, REMOTE_VOLUMES
from posture.deploy.readers.kubernetes.values import is_surely, quantity, typed
from posture.syntax.tree import Map, Text

SECRETS_DRIVER = "secrets-store.csi.k8s.io"
_REMOTE_DRIVERS = (".csi.storage.gke.io", ".csi.aws.com", ".csi.azure.com", SECRETS_DRIVER)
_REMOTE_PROVISIONERS = tuple(
    f"kubernetes.io/{name}" for name in ("aws-ebs", "gce-pd", "azure-disk", "azure-file")
)
_CLASS_OF_THE_NODE = re.compile("local|host|manual", re.IGNORECASE)
_ALWAYS_READ_ONLY = {"configMap", "secret", "projected", "downwardAPI", "image"}
_DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class"


def volumes_of(pod: Pod) -> dict[str, Map]:
    return {volume_name(volume): volume for volume in fields.mappings(pod.spec, "volumes")}


def volume_name(entry: Map) -> str:
    name = fields.text(entry, "name")
    return as_written(name) if name else ""


def is_scratch(volume: Map) -> bool:
    """A volume that names no source is an `emptyDir`."""
    return "emptyDir" in volume or len(volume) == 1


def mounted_by(container: Map) -> set[str]:
    return set(map(volume_name, fields.mappings(container, "volumeMounts")))


class Volumes:
    """`used` gathers the claims and persistent volumes that were looked at, for the digest."""

    def __init__(self, pod: Pod, cluster: Cluster) -> None:
        self.used: dict[str, Map] = {}
        self._pod, self._cluster = pod, cluster
        self._declared = volumes_of(pod)
        templates = fields.mappings(pod.owner.spec, "volumeClaimTemplates")
        self._templates = {volume_name(fields.mapping(each, "metadata")): each for each in templates}
        self._claims = {found.name: found for found in cluster.of_kind("PersistentVolumeClaim", pod.owner)}
        self._persistent = {found.name: found for found in cluster.of_kind("PersistentVolume")}
        self._reserved = {
            fields.text(fields.mapping(found.spec, "claimRef"), "name"): found
            for found in self._persistent.values()
        }
        self._of_the_node = [each for each in self._persistent.values() if _node_path(each.spec)]
        self._node_paths = digest_of(sorted(str(_node_path(each.spec)) for each in self._of_the_node))

    def facts(self, container: Map) -> Iterator[Fact]:
        mounts = fields.mappings(container, "volumeMounts")
        over = parts_mounted_over(map(_target, mounts))
        facts = [
            replace(fact, excepted=over(_target(mount))) if isinstance(fact, Storage) else fact
            for mount in mounts
            for fact in self._mounted(mount)
        ]
        yield from (fact for fact in facts if not isinstance(fact, Mount))
        yield from mount_facts(
            [fact for fact in facts if isinstance(fact, Mount)], container.key_span("name")
        )
        for device in fields.mappings(container, "volumeDevices"):
            claim = fields.mapping(self._declared.get(volume_name(device), device), "persistentVolumeClaim")
            name = f"the block volume {display(fields.text(claim, 'claimName') or volume_name(device))}"
            yield Device(name, reason="it is given a raw block device", span=device.span)
        policy = fields.text(self._pod.owner.spec, "volumeClaimTemplatesPolicy")
        if policy and policy != "Disallowed":
            yield unknown(
                Field.MOUNTS,
                "whatever claims the sandbox may choose its storage",
                policy.span,
                digest_of(policy),
            )

    def unmounted(self) -> Iterator[Fact]:
        mounted = {name for container in self._pod.containers() for name in mounted_by(container)}
        for name, volume in self._declared.items():
            if name not in mounted and (path := fields.text(fields.mapping(volume, "hostPath"), "path")):
                about = [Field.HOST_FILES, *([Field.CONTROL_SOCKETS] if control_socket_in(path) else [])]
                reason = f"the pod declares the host path {shown(path)}, though no container here mounts it"
                yield unknown(about, reason, path.span)

    def _mounted(self, mount: Map) -> Iterator[Fact]:
        facts = list(self._source_of(mount))
        if any(isinstance(fact, Storage) for fact in facts):
            yield from _option_facts(mount)
        writable, below = not fields.may_be_true(typed(mount, "readOnly")), fields.text(mount, "subPath")
        volume = self._declared.get(volume_name(mount))
        can_be_written = writable and not (volume and volume.keys() & _ALWAYS_READ_ONLY)
        file_system = "tmpfs" if volume and is_scratch(volume) else ""
        yield MountPoint(_target(mount), can_be_written, file_system, span=mount.key_span("mountPath"))
        for fact in facts:
            if isinstance(fact, Mount):
                source = concatenated(fact.source, "/", below) if below else fact.source
                yield replace(fact, source=source, writable=fact.writable and writable)
            elif isinstance(fact, Volume):
                yield replace(fact, writable=fact.writable and writable, part=below or "")
            else:
                yield fact

    def _source_of(self, mount: Map) -> Iterator[Fact]:
        """Yield what the volume would give if it were mounted whole and writable."""
        name = volume_name(mount)
        volume, template = self._declared.get(name), self._templates.get(name)
        if template is not None:
            yield Volume(f"claim {name}", True, span=template.span)
            yield from self._behind_template(name, template)
        if volume is not None:
            yield from self._behind_volume(volume)
        elif template is None:
            yield unknown(
                Field.MOUNTS,
                "it mounts a volume that these files do not declare",
                mount.span,
                digest_of(name),
            )

    def _behind_volume(self, volume: Map) -> Iterator[Fact]:
        for kind in (kind for kind in volume if kind != "name" and fields.get(volume, kind) is not None):
            if kind == "hostPath":
                path = fields.required_text(fields.mapping(volume, kind), "path", "this `hostPath`")
                yield Mount(path, True, span=path.span)
            elif kind == "persistentVolumeClaim":
                yield from self._behind_claim(fields.mapping(volume, kind))
            elif kind == "ephemeral":
                yield from self._behind_template(
                    volume_name(volume), fields.mapping(volume, kind, "volumeClaimTemplate")
                )
            elif kind == "image":
                yield from image_facts(
                    fields.required_text(fields.mapping(volume, kind), "reference", "this image volume")
                )
            elif kind in REMOTE_VOLUMES or kind in DRIVER_VOLUMES:
                yield _storage(volume, kind)
                if not _is_remote(volume, kind):
                    yield unknown(
                        Field.MOUNTS,
                        "a driver on the node decides what this volume holds",
                        volume.key_span(kind),
                    )

    def _behind_template(self, name: str, template: Map) -> Iterator[Fact]:
        """A template's claim gets new storage, unless something points to a volume that exists."""
        spec = fields.mapping(template, "spec")
        if self._of_the_node:
            self.used[self._of_the_node[0].label] = self._of_the_node[0].spec
            reason = "its claim may be bound to a PersistentVolume that is a path on the node"
            yield unknown(Field.MOUNTS, reason, template.span, self._node_paths)
        elif spec.keys() & {"volumeName", "selector"} or fields.text(spec, "storageClassName") == "":
            reason = "its claim takes a volume that already exists, which can be a path on the node"
            yield unknown(
                Field.MOUNTS, reason, spec.span, digest_of([spec.get("volumeName"), spec.get("selector")])
            )
        else:
            yield from self._class_doubts(spec)
        yield from _copies(spec)
        if (size := fields.text(fields.mapping(spec, "resources", "requests"), "storage")) is not None:
            yield Limit(
                "storage", None if is_unset(size) else quantity(size), f"volume {name}", span=size.span
            )

    def _class_doubts(self, spec: Map) -> Iterator[Fact]:
        name = fields.text(spec, "storageClassName")
        if name is None:
            classes = [each for each in self._cluster.of_kind("StorageClass") if _is_default_class(each)]
        else:
            classes = self._cluster.named("StorageClass", name)
        reason = "its storage class may hand out a path on the node"
        for found in classes:
            provisioner = fields.text(found.body, "provisioner") or ""
            if not provisioner.endswith(_REMOTE_DRIVERS) and provisioner not in _REMOTE_PROVISIONERS:
                content = digest_of([provisioner, found.body.get("parameters")])
                yield unknown(Field.MOUNTS, reason, found.body.key_span("provisioner"), content)
        if name and not classes and (is_unset(name) or _CLASS_OF_THE_NODE.search(name)):
            yield unknown(Field.MOUNTS, reason, name.span, digest_of(name))

    def _behind_claim(self, source: Map) -> Iterator[Fact]:
        claim = fields.required_text(source, "claimName", "this claim")
        writable = not is_surely(typed(source, "readOnly"), True)
        yield Volume(f"claim {display(claim)}", writable, span=claim.span)
        bound, named = self._reserved.get(claim), None
        if written := self._claims.get(claim):
            self.used[written.label] = written.spec
            named = self._persistent.get(fields.text(written.spec, "volumeName") or "")
            yield from _copies(written.spec)
        if bound := named or bound:
            self.used[bound.label] = bound.spec
            for kind in (*REMOTE_VOLUMES, *DRIVER_VOLUMES):
                if fields.get(bound.spec, kind) is not None:
                    yield replace(_storage(bound.spec, kind), writable=writable)
        if bound and (path := _node_path(bound.spec)):
            yield Mount(path, writable, span=path.span)
        elif not (named and any(_is_remote(named.spec, kind) for kind in named.spec)):
            choice = (
                [written.spec.get(key) for key in ("volumeName", "selector", "storageClassName")]
                if written
                else []
            )
            reason = (
                f"the cluster decides what backs the claim {shown(claim)}, and it can be a path on the node"
            )
            yield unknown(
                Field.MOUNTS, reason, claim.span, digest_of([*filter(None, choice), self._node_paths])
            )


def _target(mount: Map) -> str:
    return fields.text(mount, "mountPath") or ""


def _option_facts(mount: Map) -> Iterator[Fact]:
    """These options matter only where the storage is not the pod's own."""
    if (read_only := typed(mount, "readOnly")) is not None and is_unset(read_only):
        yield unknown((), unset_reason(read_only), read_only.span)
    if (propagation := fields.text(mount, "mountPropagation")) and propagation != "None":
        yield Privilege(Power.OTHER, f"mount propagation ({display(propagation)})", span=propagation.span)
    if (recursive := fields.text(mount, "recursiveReadOnly")) and recursive != "Disabled":
        yield protection(
            "`recursiveReadOnly` covers the mounts below a volume", recursive.span, digest_of(recursive)
        )
    if expression := fields.text(mount, "subPathExpr"):
        yield protection("`subPathExpr` shows only part of a volume", expression.span, digest_of(expression))
    for option in fields.texts(mount, "bindMountOptions"):
        yield protection(f"a volume is mounted with {shown(option)}", option.span)


def _storage(holder: Map, kind: str) -> Volume:
    """Its name ends in a digest, because a driver's settings may hold a credential."""
    source = fields.mapping(holder, kind)
    label = fields.text(source, "driver") or fields.text(source, "server")
    settings = {key: value for key, value in source.items() if key not in ("readOnly", "fsType")}
    name = f"{kind}{f' {display(label)}' if label else ''} #{digest_of(settings)[:6]}"
    return Volume(name, not is_surely(typed(source, "readOnly"), True), span=holder.key_span(kind))


def _copies(spec: Map) -> Iterator[Volume]:
    for key in ("dataSource", "dataSourceRef"):
        if name := fields.text(fields.mapping(spec, key), "name"):
            yield Volume(f"copied from {display(name)}", False, span=name.span)


def _is_default_class(found: Object) -> bool:
    return fields.mapping(found.metadata, "annotations").get(_DEFAULT_CLASS) == "true"


def _node_path(spec: Map) -> Text | None:
    return fields.text(fields.mapping(spec, "hostPath") or fields.mapping(spec, "local"), "path")


def _is_remote(holder: Map, kind: str) -> bool:
    if kind != "csi":
        return kind in REMOTE_VOLUMES and fields.get(holder, kind) is not None
    driver = fields.text(fields.mapping(holder, kind), "driver")
    return driver is not None and driver.endswith(_REMOTE_DRIVERS) and not is_unset(driver)
