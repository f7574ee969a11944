"""Which environment variables are grants. A literal such as `LOG_LEVEL=debug` is none."""

import re
from collections.abc import Iterator

from posture.deploy import controls as c
from posture.deploy.model.facts import Fact, unknown
from posture.deploy.model.grants import Power, Privilege, Secret
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, shown
from posture.findings import Span

_CREDENTIAL_NAME = re.compile(
    r"(?:^|_)(?:SECRETS?|\w*TOKEN|\w*PASS(?:WORD|WD|PHRASE)|PASS|CREDENTIALS?|CREDS|PAT|DSN|APIKEY|AUTH"
    r"|(?:API|ACCESS|PRIVATE|SECRET|SIGNING|MASTER|LICENSE|SSH|ENCRYPTION)_KEYS?|KEY$)(?:_|$)"
)
# These only describe a credential, as `TOKEN_TTL` does.
_ABOUT_A_CREDENTIAL = re.compile(
    r"_(?:TTL|LIMIT|LENGTH|COUNT|TIMEOUT|EXPIRY|ENABLED|DISABLED|REQUIRED|METHOD|MODE|TYPE|HEADER|NAME)$"
    r"|^(?:MAX|MIN|NUM)_|(?:PUBLIC|CACHE|SORT|GPG|PRIMARY|PARTITION)_KEY$"
)
_CREDENTIAL_VALUE = re.compile(
    r"://[^/@\s:]{0,200}:[^/@\s]{1,500}@|PRIVATE KEY-----"
    r"|\b(?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|sk-)[\w-]{16}"
    r"|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\beyJ[\w-]{10,500}\.eyJ|(?i:password=)[^;&\s]"
)
_ENDPOINTS = frozenset(
    {
        "DOCKER_HOST",
        "CONTAINER_HOST",
        "BUILDKIT_HOST",
        "CONTAINERD_ADDRESS",
        "KUBECONFIG",
        "LIBVIRT_DEFAULT_URI",
    }
)
_ENDPOINT_VALUE = re.compile(
    r"(?:docker|containerd|podman|crio|buildkitd)\.sock\b|^tcp://\S{1,253}:237[56]\b"
)
_SWITCH = re.compile("|[01]|true|false|yes|no|on|off|none", re.IGNORECASE)


def variable_facts(name: str, value: str | None, span: Span) -> Iterator[Fact]:
    """A `value` of None means that the variable is passed in from the host."""
    upper = re.sub(r"[.-]|(?<=[a-z])(?=[A-Z])", "_", name[:200]).upper()
    is_from_host = value is None or (isinstance(value, Filled) and bool(value.unset))
    if (upper in _ENDPOINTS and (value or is_from_host)) or _ENDPOINT_VALUE.search(value or ""):
        reason = f"{shown(name)} is set, so a container engine may be within reach"
        yield Privilege(Power.OTHER, f"the control endpoint in {name}", span=span)
        yield unknown(c.CONTROL_SOCKET, reason, span, digest_of(value))
        return

    sources = [*value.unset, *value.given] if isinstance(value, Filled) else []
    label = f"variable {name}" + "".join(f", from {each}" for each in sources if each != name)
    is_named_so = any(map(_names_a_credential, [upper, *map(str.upper, sources)]))
    if (is_named_so and (is_from_host or not _SWITCH.fullmatch(value or ""))) or _CREDENTIAL_VALUE.search(
        value or ""
    ):
        yield Secret(label, reason=f"the variable {shown(name)} looks like a credential", span=span)
    elif is_from_host:
        reason = f"the variable {shown(name)} comes from the host, and could hold a credential"
        yield Secret(label, is_credential=False, reason=reason, span=span)


def _names_a_credential(name: str) -> bool:
    return bool(_CREDENTIAL_NAME.search(name)) and not _ABOUT_A_CREDENTIAL.search(name)
