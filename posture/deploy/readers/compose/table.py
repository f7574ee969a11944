"""Every setting of a Compose file, beyond those that any container has."""

from posture.deploy.model.fields import NETWORK
from posture.deploy.parsing.settings import Table, blocks_confirmation, inert, judged, only_gives, rows
from posture.deploy.readers.compose.loading import UNREAD_BASE
from posture.deploy.readers.docker.table import CONTAINER, EXTENSIONS

_LABEL = inert("only describes it")
_FOR_THE_BUILD = "gives the build something that could end up in the image"
_BUILD: Table = {
    **rows("context dockerfile dockerfile_inline target args additional_contexts", judged()),
    **rows("entitlements privileged secrets ssh", only_gives(_FOR_THE_BUILD)),
    **rows("isolation network", blocks_confirmation((), _FOR_THE_BUILD)),
    **rows(
        "cache_from cache_to extra_hosts labels no_cache no_cache_filter platforms provenance pull sbom "
        "shm_size tags ulimits",
        inert("says how the image is built, not how it runs"),
    ),
    **EXTENSIONS,
}
_HOOK: Table = {
    **rows("user privileged environment", judged()),
    **rows("command working_dir", inert("says what runs, and that has the hook's grants")),
    **EXTENSIONS,
}
_WATCH: Table = {
    "exec": judged(_HOOK),
    **rows(
        "action ignore include path",
        blocks_confirmation((), "says which files of the host are copied into it"),
    ),
    **rows("initial_sync target", inert("says when and where files are copied")),
    **EXTENSIONS,
}
_FILE_USE: Table = {
    "source": judged(),
    **rows("target uid gid mode", inert("says how a file that it is given looks from inside")),
    **EXTENSIONS,
}

SERVICE: Table = {
    **CONTAINER,
    **rows(f"extends provider healthcheck hostname domainname {UNREAD_BASE}", judged()),
    **rows("secrets configs", judged(_FILE_USE, has_short_form=True)),
    **rows("post_start pre_stop", judged(_HOOK)),
    "pre_start": judged({**_HOOK, "image": judged(), "per_replica": inert("says how often it runs")}),
    "build": judged(_BUILD, has_short_form=True),
    "develop": judged({"watch": judged(_WATCH), **EXTENSIONS}),
    "models": blocks_confirmation(NETWORK, "connects it to a model runner"),
    "links": inert("names a service that it must share a network with anyway"),
    **rows("depends_on profiles scale", inert("says when it starts, and how many times")),
}

_DECLARED: Table = {**rows("name external", judged()), "labels": _LABEL, **EXTENSIONS}
_IPAM: Table = {
    "config": inert("chooses its addresses"),
    **rows("driver options", blocks_confirmation((), "lets a plugin choose its addresses")),
    **EXTENSIONS,
}
_FILE: Table = {
    **_DECLARED,
    **rows("file environment", judged()),
    "template_driver": only_gives("can put other secrets into it"),
}
SECTIONS: dict[str, Table] = {
    "services": SERVICE,
    "networks": {
        **_DECLARED,
        **rows("driver driver_opts internal attachable", judged()),
        **rows("enable_ipv4 enable_ipv6", inert("chooses its kind of address, not where it leads")),
        "ipam": judged(_IPAM),
    },
    "volumes": {**_DECLARED, **rows("driver driver_opts", judged())},
    "secrets": {
        **_FILE,
        **rows("driver driver_opts", blocks_confirmation((), "says where the secret comes from")),
    },
    "configs": {**_FILE, "content": judged()},
}
"""The table for each entry of a section. Only the entries that a service uses bear on it."""

INCLUDE: Table = {**rows("path project_directory env_file", judged())}
TOP: Table = {
    **dict.fromkeys(SECTIONS, judged()),
    "include": judged(INCLUDE, has_short_form=True),
    "models": inert("counts only in a service that names one"),
    **rows("name version", _LABEL),
    **EXTENSIONS,
}
