"""What an environment variable gives the code. A literal such as `LOG_LEVEL=debug` gives nothing."""

import re
from collections.abc import Iterator

from posture.deploy.model.facts import Fact, Proxy, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Power, Privilege, Secret
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, without_variables
from posture.deploy.parsing.safe_text import TOKEN, is_a_name
from posture.findings import Span
from posture.patterns import regex

_CREDENTIAL_NAME = regex(
    r"(?:^|_)(?:SECRETS?|\w*TOKEN|\w*PASS(?:WORD|WD|PHRASE)|PASS|CREDENTIALS?|CREDS|PAT|DSN|APIKEY|AUTH"
    r"|(?:API|ACCESS|PRIVATE|SECRET|SIGNING|MASTER|LICENSE|SSH|ENCRYPTION)_KEYS?|KEY$)(?:_|$)"
)
# These only describe a credential, as `TOKEN_TTL` does.
_ABOUT_A_CREDENTIAL = regex(
    r"_(?:TTL|LIMIT|LENGTH|COUNT|TIMEOUT|EXPIRY|ENABLED|DISABLED|REQUIRED|METHOD|MODE|TYPE|HEADER|NAME)$"
    r"|_(?:HOST|PORT|DOMAIN|PROVIDER|ISSUER)$"
    r"|^(?:MAX|MIN|NUM)_|(?:PUBLIC|CACHE|SORT|GPG|PRIMARY|PARTITION)_KEY$"
)
_CREDENTIAL_VALUE = regex(
    rf"://[^/@\s:]{{0,200}}:[^/@\s]{{1,500}}@|PRIVATE KEY-----|(?i:password=)[^;&\s]|{TOKEN.pattern}"
)
# These describe the host's locale, terminal, account, compiler or CI run, or set how much is logged.
_NO_SECRET = regex(
    r"TZ|LANG|LANGUAGE|LC_[A-Z]+|TERM|COLORTERM|TERM_PROGRAM|(?:NO|FORCE)_COLOR|CLICOLOR(?:_FORCE)?|COLUMNS|LINES"
    r"|(?:P|HOST_|USER_|LOCAL_)?[UG]ID|CI|DEBUG|VERBOSE|(?:\w+_)?LOG_?LEVEL|RUST_LOG|RUST_BACKTRACE|NODE_ENV"
    r"|PWD|HOME|SHELL|EDITOR|VISUAL|PAGER|USER(?:NAME)?|LOGNAME|HOSTNAME"
    r"|(?:C|CPP|CXX|LD|GO|MAKE|RUST|RUSTDOC)FLAGS|\w+_(?:VERBOSE|COLOR|DEBUG|VERSION)"
    r"|CC|CXX|AR|TARGET|ARCH|GO(?:OS|ARCH)|CGO_ENABLED|CARGO_(?:INCREMENTAL|BUILD_(?:JOBS|TARGET))"
    r"|RUST_TEST_THREADS|PYTHON(?:UNBUFFERED|HASHSEED|DONTWRITEBYTECODE)|SOURCE_DATE_EPOCH|NO_PROXY|no_proxy"
    r"|GITHUB_(?:ACTIONS|SHA|(?:BASE_|HEAD_)?REF|REF_NAME|RUN_(?:ID|NUMBER|ATTEMPT)|EVENT_NAME|REPOSITORY|JOB)"
    r"|RUNNER_(?:OS|ARCH)|GITLAB_CI|CI_COMMIT_(?:SHA|SHORT_SHA|REF_NAME|BRANCH|TAG)|CI_(?:JOB|PIPELINE)_ID"
    # These name a place, an account or a program, or give an amount. A webhook's path is its secret.
    r"|(?!\w*HOOK)\w+_(?:PORT|IP|DIR|PATH|HOME|(?:FILE|HOST|USER)?NAME|REGION|USER|SHELL|PACKAGES|MODEL|EMAIL"
    r"|GROUP|PROJECT(?:_ID)?|LOCATION|NETWORK|SUBNET|BRANCH|IMAGE|TAG)|PORT|MODEL"
    r"|\w+_(?:TIMEOUT|SIZE|LIMIT|COUNT|JOBS|THREADS|WORKERS|BYTES|[MG]B|MS|SECONDS|MINUTES|HOURS|DAYS|PERCENT"
    r"|INTERVAL|RETRIES|TTL|EXPIRY|EXPIRATION|CPUS|MEMORY|TURNS|CONNECTIONS)|\w*MAX_\w*TOKENS"
    # These turn something on or off, or pick one of a few words.
    r"|(?:\w+_)?(?:ENABLE|DISABLE|EXPERIMENTAL|UNSTABLE|SKIP|USE)_(?!\w*(?:UR[LI]|ARGS|OPT|CMD|PROXY|HOOK))\w+"
    r"|\w+_(?:ENABLED|DISABLED|MODE|LEVEL|EFFORT|FORMAT|THEME|LOCALE|TIMEZONE)"
    # What these commands of a script print.
    r"|\$\((?:id|whoami|hostname|date|nproc|uname|tput|stat|mktemp|dirname|basename|git rev-parse)[ .)].*"
)
_ENDPOINT_NAME = regex("(?:DOCKER|CONTAINER|BUILDKIT)_HOST|CONTAINERD_ADDRESS|KUBECONFIG|LIBVIRT_DEFAULT_URI")
_ENDPOINT_VALUE = regex(r"(?:docker|containerd|podman|crio|buildkitd)\.sock\b|^tcp://\S{1,253}:237[56]\b")
_PROXY_NAME = regex(r"(?:\w+_)?(?:HTTPS?|ALL|FTP|SOCKS5?)_PROXY")
_SWITCH = regex("|[01]|true|false|yes|no|on|off|none", re.IGNORECASE)
_SETTING = regex(
    r"\$\{(?!\w*(?:PW|PIN|SALT|CODE|SEED|OTP)\b)\w+:?-(?:\d+(?:\.\d+)?[a-zA-Z]{0,2}|(?i:true|false|yes|no|on|off))\}"
)
# A name with its value after a colon or a space, where `=` belongs.
_MISTYPED = regex(r"\s*([A-Za-z_]\w*)(?::\s*|\s+)(.*)", re.DOTALL)
_UNUSUAL = "with an unusual name"


def variable_facts(name: str, value: str | None, span: Span) -> Iterator[Fact]:
    """A `value` of None means that the variable is passed in from the host."""
    name = without_variables(name)
    if typed := _MISTYPED.fullmatch(name):
        name, value = typed[1], typed[2] + (value or "")
    upper = re.sub(r"[.-]|(?<=[a-z])(?=[A-Z])", "_", name[:200]).upper()
    from_host = [name] if value is None else value.unset if isinstance(value, Filled) else ()
    public = name if is_a_name(name.replace("*", "_"), has_value=bool(value and value.strip("="))) else None
    subject = f"the variable `{public}`" if public else f"a variable {_UNUSUAL}"
    if _PROXY_NAME.fullmatch(upper) and (value or from_host):
        yield Proxy(reason=f"{subject} is set", span=span)
    if (_ENDPOINT_NAME.fullmatch(upper) and (value or from_host)) or _ENDPOINT_VALUE.search(value or ""):
        reason = f"{subject} is set, so a container engine may be within reach"
        yield Privilege(Power.OTHER, f"the control endpoint in {public or subject}", span=span)
        yield unknown(Field.REMOTE_ENGINES, reason, span, digest_of(value))
        return

    sources = [each for each in _sources(value) if each != name]
    named = [each for each in sources if is_a_reference(each, value)]
    label = f"variable {public or _UNUSUAL}" + "".join(f", from {each}" for each in named)
    # `diff` must see a change in what may not be shown.
    unshown = [each for each in sources if each not in named] + ([] if public else [name])
    origin = digest_of(unshown)[:4] if unshown else ""
    is_named_so = any(map(_names_a_credential, [upper, *map(str.upper, sources)]))
    if (is_named_so and (from_host or not _SWITCH.fullmatch(value or ""))) or looks_like_a_credential(
        value or ""
    ):
        yield Secret(label, origin=origin, reason=f"{subject} looks like a credential", span=span)
    elif not (all(map(_NO_SECRET.fullmatch, from_host)) or _is_a_setting(value)):
        reason = f"{subject} comes from the host, and could hold a credential"
        yield Secret(label, is_credential=False, origin=origin, reason=reason, span=span)


def _is_a_setting(value: str | None) -> bool:
    """A variable whose default is a number or a switch, as in `${WAIT:-30}`, is meant to hold another."""
    return isinstance(value, Filled) and _SETTING.fullmatch(value.template) is not None


def looks_like_a_credential(value: str) -> bool:
    return _CREDENTIAL_VALUE.search(value) is not None


def _names_a_credential(name: str) -> bool:
    return bool(_CREDENTIAL_NAME.search(name)) and not _ABOUT_A_CREDENTIAL.search(name)


def _sources(value: str | None) -> list[str]:
    return list(dict.fromkeys([*value.unset, *value.given])) if isinstance(value, Filled) else []


def is_a_reference(source: str, value: str | None) -> bool:
    """Whether a placeholder is plainly meant as one. In `pa$word` or `x{y}` it may be part of a secret."""
    if not isinstance(value, Filled) or not is_a_name(source, has_value=False):
        return False
    name = re.escape(source)
    in_braces = rf"(?<![A-Za-z0-9}}])(?:\$\{{|\{{\{{|<%=)[^{{}}]{{0,40}}?\b{name}\b"
    alone = rf"""(?<![^\s="'])[${{@]{name}[}}@]?(?![^\s"'])"""
    return bool(
        re.search(in_braces, value.template) or (source.isupper() and re.search(alone, value.template))
    )
