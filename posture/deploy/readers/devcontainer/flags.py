"""The flags of `docker run` into which the tool turns a dev container's settings."""

import re
from collections.abc import Iterator, Sequence

from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import (
    Filled,
    as_written,
    concatenated,
    is_unset,
    with_value,
)
from posture.deploy.readers.docker.values import chosen
from posture.syntax.tree import Map, Node, Text, text_at

_PRIVATE_SOURCE = re.compile(r"\b(?:source|src)=[^,/]*\$\{devcontainerId\}[^,/]*(?:,|$)")


def last_chosen(layers: Sequence[Map], key: str) -> Text | None:
    return next((value for layer in reversed(layers) if (value := chosen(layer, key)) is not None), None)


def flag_words(name: str, value: Text) -> tuple[Text, Text]:
    return text_at(name, value.span), value


def user_and_mount_flags(layers: Sequence[Map]) -> Iterator[Text]:
    for mount in (mount for layer in layers for mount in fields.items(layer, "mounts")):
        yield from flag_words("--mount", mount_text(mount))
    if (user := last_chosen(layers, "containerUser")) is not None:
        yield from flag_words("--user", user)


def mount_text(mount: Node) -> Text:
    """Spell a mount for `--mount`. A volume that is named by the container's id counts as an unnamed one."""
    if not isinstance(mount, Map):
        text = fields.as_text(mount, "a mount")
        if _PRIVATE_SOURCE.search(as_written(text)) and "bind" not in text and not is_unset(text):
            return with_value(text, re.sub(r"\b(source|src)=[^,]*,|,(source|src)=[^,]*$", "", text))
        return text
    # The values are joined as they stand, so one that holds a comma adds options.
    text = text_at("type", mount.span)
    text = concatenated(text, "=", fields.text(mount, "type") or text_at("volume", mount.span))
    text = concatenated(text, ",target=", fields.required_text(mount, "target", "this mount"))
    if (source := chosen(mount, "source")) is None:
        return text
    if _PRIVATE_SOURCE.fullmatch(f"source={as_written(source)}") and "bind" not in text:
        return text
    certain = 0 if is_unset(text) else len(text)
    text = concatenated(text, ",source=", source)
    if isinstance(text, Filled):
        text.certain = certain + 1
    return text


def shared_flags(layers: Sequence[Map]) -> Iterator[Text]:
    """These come after `runArgs`, and so win over it."""
    for layer in layers:
        gpu = fields.get(fields.mapping(layer, "hostRequirements"), "gpu")
        if gpu is not None and fields.may_be_true(gpu):
            yield from flag_words("--gpus", text_at("all", gpu.span))
        # To JavaScript, any text is true, even "false".
        if (on := fields.text(layer, "privileged")) and not (
            on == "false" and (on.plain or isinstance(on, Filled))
        ):
            yield text_at("--privileged", on.span)
    for key, flag in (("capAdd", "--cap-add"), ("securityOpt", "--security-opt")):
        for value in dict.fromkeys(value for layer in layers for value in fields.texts(layer, key)):
            yield from flag_words(flag, value)
