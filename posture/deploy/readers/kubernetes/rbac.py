"""What the roles in the files let a service account's token do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

from posture.deploy import controls as c
from posture.deploy.model.facts import Doubt, Fact
from posture.deploy.model.grants import Power, Privilege
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.placeholders import as_written, spelled
from posture.deploy.readers.kubernetes.objects import Cluster, Object, same_value
from posture.deploy.readers.kubernetes.selectors import Labels
from posture.findings import Span
from posture.syntax.tree import Map, Text
from posture.text import joined

MOST_SCOPES = 2000

_EVERYWHERE = "the whole cluster"
_READING = frozenset({"get", "list", "watch"})
# To read these is to run commands, or to get a credential that can.
_POWERFUL_TO_READ = ("*", "secrets", "nodes/proxy", "pods/exec", "pods/attach", "pods/portforward")
_EVERY_ACCOUNT = ("system:serviceaccounts", "system:authenticated")


@dataclass(frozen=True)
class ApiAccess(Privilege):
    """Some verbs on one resource, or else a `role` whose rules are not in the files. `*` stands for all."""

    where: str = _EVERYWHERE
    group: str = "*"
    resource: str = "*"
    name: str = "*"
    verbs: frozenset[str] = frozenset({"*"})
    role: str = ""

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        wider = [other for other in others if other._reaches(self)]
        verbs = {verb for other in wider for verb in other.verbs}
        return "*" in verbs or self.verbs <= verbs

    def covers(self, other: Self) -> bool:
        return other.is_covered_by([self])

    def _reaches(self, other: Self) -> bool:
        return (
            self.where in (_EVERYWHERE, other.where)
            and self.role in ("", other.role)
            and self.resource in ("*", other.resource)
            and self.group in ("*", other.group)
            and self.name in ("*", other.name)
        )


def access_facts(account: str, owner: Object, cluster: Cluster) -> Iterator[Fact]:
    """A binding counts if it may be for this account, as when only one of the two names its namespace."""
    count = 0
    for binding in (*cluster.of_kind("ClusterRoleBinding"), *cluster.of_kind("RoleBinding")):
        subjects = fields.mappings(binding.body, "subjects")
        if not any(_may_be(subject, binding, account, owner.namespace) for subject in subjects):
            continue
        for access in _granted_by(binding, cluster):
            count += 1
            bounds.at_most(MOST_SCOPES, count, "permissions for one service account", access.span)
            yield access
            if access.role != "view" and (access.verbs - _READING or access.resource in _POWERFUL_TO_READ):
                reason = "its token may change things in the cluster, or read what lets it do so"
                yield Doubt((c.CONTROL_SOCKET,), is_summary=True, reason=reason, span=access.span)


def _may_be(subject: Map, binding: Object, account: str, namespace: Text | None) -> bool:
    kind, name = fields.text(subject, "kind"), fields.text(subject, "name")
    if name is None:
        return False
    if kind == "ServiceAccount":
        home = fields.text(subject, "namespace") or binding.namespace
        is_elsewhere = home is not None and namespace is not None and same_value(home, namespace) is False
        return not is_elsewhere and _may_equal(as_written(name), account)
    if name in _EVERY_ACCOUNT:
        return True
    match as_written(name).split(":"):
        case ["system", "serviceaccounts", space]:
            return namespace is None or _may_equal(space, as_written(namespace))
        case ["system", "serviceaccount", space, user]:
            return _may_equal(user, account) and (
                namespace is None or _may_equal(space, as_written(namespace))
            )
    return False


def _may_equal(one: str, other: str) -> bool:
    return one == other or any(mark in one + other for mark in ("$", "{{"))


def _granted_by(binding: Object, cluster: Cluster) -> Iterator[ApiAccess]:
    reference = fields.mapping(binding.body, "roleRef")
    kind, name = (fields.required_text(reference, key, "this `roleRef`") for key in ("kind", "name"))
    where = f"namespace {spelled(binding.namespace)}" if binding.namespace else "its namespace"
    where = _EVERYWHERE if binding.kind == "ClusterRoleBinding" else where
    if (kind, name) == ("ClusterRole", "cluster-admin"):
        yield _access(where, "*", "*", "*", frozenset("*"), name.span)
        return
    roles = cluster.named(kind, name, binding if kind == "Role" else None)
    if not roles or any("aggregationRule" in role.body for role in roles):
        detail = f"the role {spelled(name)} in {where}"
        yield ApiAccess(Power.TOKEN_SCOPE, detail, where, role=spelled(name), span=name.span)
    for role in (*roles, *_aggregated(name, roles, cluster)) if kind == "ClusterRole" else roles:
        for rule in fields.mappings(role.body, "rules"):
            verbs, groups, resources, names, paths = (
                list(map(spelled, fields.texts(rule, key)))
                for key in ("verbs", "apiGroups", "resources", "resourceNames", "nonResourceURLs")
            )
            for group, resource, each in product(groups, resources, names or ["*"]):
                yield _access(where, group, resource, each, frozenset(verbs), rule.span)
            for path in paths:
                yield _access(where, "paths", f"the path {path}", "*", frozenset(verbs), rule.span)


def _aggregated(name: str, roles: Sequence[Object], cluster: Cluster) -> Iterator[Object]:
    """The ClusterRoles whose rules the cluster copies into this one."""
    rules = (fields.mapping(role.body, "aggregationRule") for role in roles)
    selectors = [selector for rule in rules for selector in fields.mappings(rule, "clusterRoleSelectors")]
    built_in = {"admin": ("admin", "edit", "view"), "edit": ("edit", "view"), "view": ("view",)}.get(name, ())
    for role in cluster.of_kind("ClusterRole") if selectors or built_in else ():
        labels = fields.mapping(role.metadata, "labels")
        is_added = any(f"rbac.authorization.k8s.io/aggregate-to-{each}" in labels for each in built_in)
        if is_added or any(Labels(labels).selected_by(selector) is not False for selector in selectors):
            yield role


def _access(where: str, group: str, resource: str, name: str, verbs: frozenset[str], span: Span) -> ApiAccess:
    if where == _EVERYWHERE and group in ("*", "") and (resource, name) == ("*", "*") and "*" in verbs:
        reason = "its service account's token administers the cluster"
        return ApiAccess(Power.CLUSTER_ADMIN, group=group, reason=reason, span=span)
    what = "every resource" if resource == "*" else resource
    what += f" of {'every group' if group == '*' else group}" * (
        group not in ("", "paths")
    ) + f" named {name}" * (name != "*")
    detail = f"{'do anything to' if '*' in verbs else joined(sorted(verbs))} {what} in {where}"
    return ApiAccess(Power.TOKEN_SCOPE, detail, where, group, resource, name, verbs, span=span)
