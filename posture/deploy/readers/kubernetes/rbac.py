"""What the roles in the files let a service account's token do."""

from collections.abc import Iterator, Sequence
from itertools import product

from posture.deploy.model.facts import Fact, follows
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import ApiAccess, Power
from posture.deploy.model.grants.credentials import WHOLE_CLUSTER
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.placeholders import as_written, display
from posture.deploy.readers.kubernetes.objects import Cluster, Object, same_value
from posture.deploy.readers.kubernetes.selectors import Labels
from posture.findings import Span
from posture.syntax.tree import Map, Text
from posture.text import joined

MOST_SCOPES = 2000

_READING = frozenset({"get", "list", "watch"})
# To read these is to run commands, or to get a credential that can.
_POWERFUL_TO_READ = ("*", "secrets", "nodes/proxy", "pods/exec", "pods/attach", "pods/portforward")
_EVERY_ACCOUNT = ("system:serviceaccounts", "system:authenticated")


def access_facts(account: str, owner: Object, cluster: Cluster, span: Span) -> Iterator[Fact]:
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
                yield follows(Field.REMOTE_ENGINES, reason, access.span)
    # An account is named so that it can be given roles, and they may be in other files.
    if not count and account != "default":
        reason = "it has the token of a service account whose roles are not in these files"
        yield follows(Field.REMOTE_ENGINES, reason, span)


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
    where = f"namespace {display(binding.namespace)}" if binding.namespace else "its namespace"
    where = WHOLE_CLUSTER if binding.kind == "ClusterRoleBinding" else where
    if (kind, name) == ("ClusterRole", "cluster-admin"):
        yield _access(where, "*", "*", "*", frozenset("*"), name.span)
        return
    roles = cluster.named(kind, name, binding if kind == "Role" else None)
    if not roles or any("aggregationRule" in role.body for role in roles):
        detail = f"the role {display(name)} in {where}"
        yield ApiAccess(Power.TOKEN_SCOPE, detail, where, role=display(name), span=name.span)
    for role in (*roles, *_aggregated(name, roles, cluster)) if kind == "ClusterRole" else roles:
        for rule in fields.mappings(role.body, "rules"):
            verbs, groups, resources, names, paths = (
                list(map(display, fields.texts(rule, key)))
                for key in ("verbs", "apiGroups", "resources", "resourceNames", "nonResourceURLs")
            )
            for group, resource, each in product(groups, resources, names or ["*"]):
                yield _access(where, group, resource, each, frozenset(verbs), rule.span)
            for path in paths:
                yield _access(where, "paths", f"the path {path}", "*", frozenset(verbs), rule.span)


def _aggregated(name: str, roles: Sequence[Object], cluster: Cluster) -> Iterator[Object]:
    """Yield the ClusterRoles whose rules the cluster copies into this one."""
    rules = (fields.mapping(role.body, "aggregationRule") for role in roles)
    selectors = [selector for rule in rules for selector in fields.mappings(rule, "clusterRoleSelectors")]
    built_in = {"admin": ("admin", "edit", "view"), "edit": ("edit", "view"), "view": ("view",)}.get(name, ())
    for role in cluster.of_kind("ClusterRole") if selectors or built_in else ():
        labels = fields.mapping(role.metadata, "labels")
        is_added = any(f"rbac.authorization.k8s.io/aggregate-to-{each}" in labels for each in built_in)
        if is_added or any(Labels(labels).selected_by(selector) is not False for selector in selectors):
            yield role


def _access(where: str, group: str, resource: str, name: str, verbs: frozenset[str], span: Span) -> ApiAccess:
    if where == WHOLE_CLUSTER and group in ("*", "") and (resource, name) == ("*", "*") and "*" in verbs:
        reason = "its service account's token administers the cluster"
        return ApiAccess(Power.CLUSTER_ADMIN, group=group, reason=reason, span=span)
    what = "every resource" if resource == "*" else resource
    if group not in ("", "paths"):
        what += f" of {'every group' if group == '*' else group}"
    if name != "*":
        what += f" named {name}"
    detail = f"{'do anything to' if '*' in verbs else joined(sorted(verbs))} {what} in {where}"
    return ApiAccess(Power.TOKEN_SCOPE, detail, where, group, resource, name, verbs, span=span)
