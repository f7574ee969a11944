"""Finds the Dockerfile of an image that is built by hand."""

from contextlib import suppress

from posture.deploy.parsing import fields
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.docker.dockerfile import Build, built_image
from posture.deploy.readers.docker.network import may_filter
from posture.deploy.readers.docker.surroundings import Recipe, Surroundings
from posture.files.disk import Files, normalise
from posture.findings import InputError
from posture.patterns import regex
from posture.syntax.tree import Map

_DOCKERFILE = regex(r"(?i)(?:[\w-]+\.)?(?:Docker|Container)file(?:\.(?!dockerignore)[\w-]+)?")
_LOCAL_IMAGE = regex(r"(?:local(?:host)?/)?[^/:@]+(?::(?:latest|local|dev))?")
_USUAL_FOLDERS = ("sandbox", "docker", "container", "image", "images")


def built_by_hand(service: Map, around: Surroundings, folder_name: str) -> Recipe:
    """An image with no registry and no version may come from a Dockerfile that no bound file names.

    So may any image that can set its own firewall. The Dockerfile is sought in a folder of this name or of
    the image's, beside the bound file or at the project's top.
    """
    image = fields.text(service, "image")
    if image is None or not (_LOCAL_IMAGE.fullmatch(image) or may_filter(service)):
        return Recipe()
    name = repository_of(image).rpartition("/")[2]
    names = (name, folder_name, *(_USUAL_FOLDERS if folder_name == "." else ()))
    folders = (normalise(f"{top}/{each}") for each in names for top in (around.folder or ".", "."))
    for folder in dict.fromkeys(folders):
        if file := _dockerfile_in(around.inputs.files, folder, name):
            # It is only watched, so it must not count among the files that a digest covers.
            with around.inputs.for_one_target():
                build = Build(service.span, context=folder)
                return built_image(around.inputs, normalise(f"{folder}/{file}"), build).recipe
    return Recipe()


def _dockerfile_in(files: Files, folder: str, image: str) -> str | None:
    """Return the one that is named for the image, or else the plain one, or else the only one."""
    with suppress(InputError):
        found = list(filter(_DOCKERFILE.fullmatch, files.names_in(folder)))
        likely = [each for each in found if image in each] or [each for each in found if "." not in each]
        return next(iter(likely or (found if len(found) == 1 else ())), None)
    return None
