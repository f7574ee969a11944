"""The credentials that a container is given: variables, Secrets and its service account's token."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from posture.deploy.model.facts import Fact, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Secret
from posture.deploy.model.watched import WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import all_shown, as_written, display, is_unset, shown, unset_reason
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.kubernetes.objects import Cluster, Object
from posture.deploy.readers.kubernetes.pods import Pod
from posture.deploy.readers.kubernetes.rbac import access_facts
from posture.deploy.readers.kubernetes.values import is_surely, typed
from posture.deploy.readers.kubernetes.volumes import SECRETS_DRIVER, volume_name, volumes_of
from posture.findings import Span
from posture.syntax.tree import Map, Node, Text, map_of, text_at

_TOKEN_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount"
_CLOUD_IDENTITIES = (
    "eks.amazonaws.com/role-arn",
    "iam.gke.io/gcp-service-account",
    "azure.workload.identity/client-id",
)
_PUBLIC_CONFIG_MAPS = ("kube-root-ca.crt", "openshift-service-ca.crt")
_WHOLE_STORE = ("dataFrom", "secretStoreRef")
# Stands for a value that is not in the files, so that a variable is judged by its name alone.
_SOME_VALUE = "some value"


class Credentials:
    def __init__(self, pod: Pod, cluster: Cluster) -> None:
        self._pod, self._cluster = pod, cluster
        self._named = fields.text(pod.spec, "serviceAccountName") or fields.text(pod.spec, "serviceAccount")
        self._account = self._named or "default"
        self._accounts = cluster.named("ServiceAccount", self._account, pod.owner)
        self._volumes = volumes_of(pod)
        self._secrets_seen: set[str] = set()

    def account_facts(self) -> Iterator[Fact]:
        """Yield what the pod may get from its account, even with no token mounted."""
        if self._named and self._named != "default":
            reason = (
                f"it runs as the service account {shown(self._named)}, to which a cloud may give an identity"
            )
            yield unknown(Field.TOKEN_SCOPES, reason, self._named.span, digest_of(self._named))
        for account in self._accounts:
            annotations = fields.mapping(account.metadata, "annotations")
            for identity in filter(None, (fields.text(annotations, key) for key in _CLOUD_IDENTITIES)):
                reason = "its service account is tied to a cloud identity, whose credentials it may get"
                yield Secret(
                    f"the cloud identity {display(identity)}", False, reason=reason, span=identity.span
                )
        policy = fields.text(self._pod.owner.spec, "envVarsInjectionPolicy")
        if policy and policy != "Disallowed":
            reason = "whatever claims the sandbox may set variables in it"
            yield Secret("variables from a SandboxClaim", False, reason=reason, span=policy.span)

    def facts(self, container: Map) -> Iterator[Fact]:
        self._secrets_seen.clear()
        mounts = fields.mappings(container, "volumeMounts")
        # Kubernetes adds no token to a container that mounts something else in its place.
        if not any(mount.get("mountPath") == _TOKEN_FOLDER for mount in mounts):
            yield from self._automatic_token
        for name in dict.fromkeys(map(volume_name, mounts)):
            if volume := self._volumes.get(name):
                yield from self._in_volume(volume)
        for source in fields.mappings(container, "envFrom"):
            yield from self._from_object(source)
        for variable in fields.mappings(container, "env"):
            yield from self._variable(variable)

    @cached_property
    def _automatic_token(self) -> list[Fact]:
        pod = self._pod
        setting = typed(pod.spec, "automountServiceAccountToken")
        reason, span, is_certain = (
            "nothing in these files keeps its service account's token from being mounted",
            pod.spec.span,
            True,
        )
        if setting is None and pod.owner.kind == "SandboxTemplate":
            if pod.owner.version != "v1alpha1":
                return []
            reason, is_certain = (
                "an older agent-sandbox controller may mount its service account's token",
                False,
            )
        if setting is None and self._accounts:
            settings = [typed(account.body, "automountServiceAccountToken") for account in self._accounts]
            setting = next((each for each in settings if not is_surely(each, False)), settings[0])
            if (
                setting is not None
                and is_surely(setting, False)
                and not any(each.shares_namespace_with(pod.owner) for each in self._accounts)
            ):
                reason = (
                    "its token is mounted unless the ServiceAccount in these files is in the pod's namespace"
                )
                return list(self._token(reason, setting.span, is_certain=False))
        if setting is not None:
            if is_surely(setting, False):
                return []
            is_certain, span = not is_unset(setting), setting.span
            reason = "its service account's token is mounted" if is_certain else unset_reason(setting)
        return list(self._token(reason, span, is_certain=is_certain))

    def _token(
        self, reason: str, span: Span, *, is_certain: bool = True, account: str | None = None
    ) -> Iterator[Fact]:
        account = account or self._account
        yield Secret(
            f"the token of the service account {display(account)}", is_certain, reason=reason, span=span
        )
        written = as_written(account) if isinstance(account, Text) else account
        yield from access_facts(written, self._pod.owner, self._cluster, span)

    def _in_volume(self, volume: Map) -> Iterator[Fact]:
        yield from self._secret_files(fields.mapping(volume, "secret"), "secretName")
        yield from self._unseen_config_map(fields.mapping(volume, "configMap"), "files")
        driver = fields.mapping(volume, "csi")
        if driver.get("driver") == SECRETS_DRIVER:
            provider = fields.text(fields.mapping(driver, "volumeAttributes"), "secretProviderClass") or ""
            reason = "it mounts secrets from a secret store"
            yield Secret(
                f"the secrets of the provider class {display(provider)}", reason=reason, span=driver.span
            )
        for source in fields.mappings(fields.mapping(volume, "projected"), "sources"):
            yield from self._secret_files(fields.mapping(source, "secret"), "name")
            yield from self._unseen_config_map(fields.mapping(source, "configMap"), "files")
            if fields.get(source, "serviceAccountToken") is not None:
                yield from self._projected_token(fields.mapping(source, "serviceAccountToken"))
            if certificate := fields.mapping(source, "podCertificate"):
                signer = display(fields.text(certificate, "signerName") or "")
                reason = "it is given a private key and a certificate"
                yield Secret(f"a certificate signed by {signer}", reason=reason, span=certificate.span)

    def _projected_token(self, token: Map) -> Iterator[Fact]:
        reason, audience = "a token of its service account is mounted", fields.text(token, "audience")
        # The API server takes only its own audience, whose name is the cluster's choice.
        if (
            not audience
            or is_unset(audience)
            or any(word in audience for word in ("kubernetes", "k8s", "api", "://"))
        ):
            yield from self._token(reason, token.span)
        if audience:
            name = f"a token of the service account {display(self._account)} for {display(audience)}"
            yield Secret(name, reason=reason, span=audience.span)
        if seconds := typed(token, "expirationSeconds"):
            yield unknown(
                (),
                "`expirationSeconds` decides how long a stolen token works",
                seconds.span,
                digest_of(seconds),
            )

    def _secret_files(self, source: Map, name_key: str) -> Iterator[Fact]:
        if name := fields.text(source, name_key):
            yield from self._secret(
                name, [key for item in fields.mappings(source, "items") if (key := fields.text(item, "key"))]
            )

    def _secret(self, name: Text, keys: Sequence[Text] = ()) -> Iterator[Fact]:
        reason = f"it is given the Secret {shown(name)}"
        whole = Secret(f"Secret {display(name)}", reason=reason, span=name.span)
        yield from [replace(whole, key=key, span=key.span) for key in keys] or [whole]
        yield from self._watched_keys(name, keys)
        if name in self._secrets_seen:
            return
        self._secrets_seen.add(name)
        for secret in self._cluster.named("Secret", name, self._pod.owner):
            annotations = fields.mapping(secret.metadata, "annotations")
            if account := fields.text(annotations, "kubernetes.io/service-account.name"):
                yield from self._token(reason, name.span, account=account)

    def _watched_keys(self, name: Text, taken: Sequence[Text]) -> Iterator[Fact]:
        """Watch which keys a Secret gets, and from where. If none is `taken`, the code is given all."""
        for found in self._sources_of_secrets.get(as_written(name), ()):
            entries = dict(_entries(found))
            entries = {
                key: each for key, each in entries.items() if not taken or key in (*taken, *_WHOLE_STORE)
            }
            part = f"the key {all_shown(taken)}" if taken else "the keys"
            yield WatchedTree(
                label=f"{part} of {shown(found.label)}",
                tree=map_of(found.kind.span, entries),
                is_protection=True,
                only_gives=True,
                is_secret=True,
                about=(Field.SECRETS,),
                reason="the code is given what that Secret holds",
                span=found.kind.span,
            )

    @cached_property
    def _sources_of_secrets(self) -> dict[str, list[Object]]:
        sources: dict[str, list[Object]] = {}
        for kind in ("Secret", "SealedSecret", "ExternalSecret"):
            for found in self._cluster.of_kind(kind, self._pod.owner):
                name = fields.text(fields.mapping(found.spec, "target"), "name")
                sources.setdefault(as_written(name) if name else found.name, []).append(found)
        return sources

    def _from_object(self, source: Map) -> Iterator[Fact]:
        if name := fields.text(fields.mapping(source, "secretRef"), "name"):
            yield from self._secret(name)
        if name := fields.text(fields.mapping(source, "configMapRef"), "name"):
            prefix = fields.text(source, "prefix") or ""
            for data in self._config_maps(name):
                for key in data:
                    yield from variable_facts(prefix + key, fields.text(data, key) or "", data.key_span(key))
        yield from self._unseen_config_map(fields.mapping(source, "configMapRef"), "variables")

    def _unseen_config_map(self, reference: Map, what: str) -> Iterator[Fact]:
        name = fields.text(reference, "name")
        if name and name not in _PUBLIC_CONFIG_MAPS and not self._config_maps(name):
            reason = f"it is given {what} from the ConfigMap {shown(name)}, which is not in these files"
            yield Secret(f"the {what} of ConfigMap {display(name)}", False, reason=reason, span=name.span)

    def _variable(self, variable: Map) -> Iterator[Fact]:
        if not (name := fields.text(variable, "name")):
            return
        source = fields.mapping(variable, "valueFrom")
        secret, setting = fields.mapping(source, "secretKeyRef"), fields.mapping(source, "configMapKeyRef")
        values: list[str] = [_SOME_VALUE] if source else [_literal(fields.text(variable, "value"))]
        if secret_name := fields.text(secret, "name"):
            yield from self._secret(secret_name, list(filter(None, [fields.text(secret, "key")])))
            yield from (
                fact for fact in variable_facts(name, _SOME_VALUE, name.span) if not isinstance(fact, Secret)
            )
            return
        if (map_name := fields.text(setting, "name")) and (key := fields.text(setting, "key")):
            values = [fields.text(data, key) or "" for data in self._config_maps(map_name)] or values
        for value in values:
            yield from variable_facts(name, value, name.span)

    def _config_maps(self, name: Text) -> list[Map]:
        return [
            fields.mapping(found.body, "data")
            for found in self._cluster.named("ConfigMap", name, self._pod.owner)
        ]


def _entries(source: Object) -> Iterator[tuple[str, Node | None]]:
    """Yield each key of a Secret. Its value is left out, unless it says where the secret comes from."""
    spec = source.spec
    if source.kind == "ExternalSecret":
        yield from ((fields.text(each, "secretKey") or "", each) for each in fields.mappings(spec, "data"))
        yield from ((key, spec.get(key)) for key in _WHOLE_STORE)
        return
    for holder, kind in ((source.body, "data"), (source.body, "stringData"), (spec, "encryptedData")):
        data = fields.mapping(holder, kind)
        yield from ((key, text_at("set", data.key_span(key))) for key in data)


def _literal(value: Text | None) -> str:
    """In a variable's value, `$(NAME)` is the kubelet's way to repeat another variable of the container."""
    if value is None:
        return ""
    written = as_written(value)
    return (
        written if is_unset(value) and "{" not in written and "$" not in written.replace("$(", "") else value
    )
