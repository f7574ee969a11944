"""Every property of devcontainer.json, and of a feature's devcontainer-feature.json."""

from posture.deploy.model.fields import Field
from posture.deploy.parsing.settings import Table, blocks_confirmation, inert, judged, rows

COMMANDS = (
    "onCreateCommand",
    "updateContentCommand",
    "postCreateCommand",
    "postStartCommand",
    "postAttachCommand",
)
_EDITOR = inert("sets up the editor")
_LABEL = inert("only describes it")
_CONTEXT = inert("says which files the build may copy")
_CODESPACES: Table = {
    "repositories": blocks_confirmation(Field.SECRETS, "widens what its GitHub token may do"),
    "*": _EDITOR,
}
_SHARED: Table = {
    **rows("privileged capAdd securityOpt containerEnv", judged()),
    "mounts": judged(rows("type source target external", judged()), has_short_form=True),
    "customizations": judged({"codespaces": judged(_CODESPACES), "*": _EDITOR}),
    **dict.fromkeys(COMMANDS, judged()),
    "init": inert("only tidies up"),
    **rows("extensions settings", _EDITOR),
    **rows("name $schema", _LABEL),
}
_BUILD: Table = {
    **rows("dockerfile target args", judged()),
    "context": _CONTEXT,
    "options": blocks_confirmation((), "passes flags to the build"),
    "cacheFrom": inert("says how the image is built, not how it runs"),
}
_REQUIREMENTS: Table = {
    "gpu": judged(),
    **rows("cpus memory storage", inert("asks for a machine, not a limit")),
}

DEVCONTAINER: Table = {
    **_SHARED,
    **rows(
        "image dockerFile dockerComposeFile service runArgs workspaceMount appPort forwardPorts "
        "containerUser remoteUser remoteEnv features secrets overrideCommand runServices waitFor",
        judged(),
    ),
    "context": _CONTEXT,
    "build": judged(_BUILD),
    "hostRequirements": judged(_REQUIREMENTS),
    "initializeCommand": blocks_confirmation((), "runs on the host, outside the container"),
    "updateRemoteUserUID": inert(
        "changes the uid only of a user that is given by name, which confirms nothing"
    ),
    **rows(
        "overrideFeatureInstallOrder shutdownAction userEnvProbe workspaceFolder",
        inert("says what starts, where and when"),
    ),
    **rows("portsAttributes otherPortsAttributes devPort", _EDITOR),
    "additionalProperties": _LABEL,
}
FEATURE: Table = {
    **_SHARED,
    **rows("dependsOn entrypoint", judged()),
    **rows("options installsAfter", inert("says how it is installed")),
    **rows("id version description documentationURL licenseURL keywords legacyIds deprecated", _LABEL),
}
METADATA: Table = {**DEVCONTAINER, **FEATURE}
"""The table for each entry of an image's `devcontainer.metadata` label."""
