"""Renders a kustomization, and hands its objects to the Kubernetes reader."""

import posixpath
import re

from posture.deploy.formats import KUSTOMIZATION_FILES
from posture.deploy.parsing.safe_text import HIDDEN
from posture.deploy.reader import Inputs
from posture.deploy.readers.kubernetes.objects import objects_of, with_variables
from posture.deploy.readers.kubernetes.reader import ObjectReader
from posture.deploy.readers.kustomize.references import References
from posture.deploy.readers.rendering.copying import Copy, named_folder
from posture.deploy.readers.rendering.origins import place, sections_of
from posture.deploy.readers.rendering.tool import Tool, ToolError, documents_in, render
from posture.findings import InputError, Span

KUBECTL = Tool(
    "kubectl",
    "install kubectl and put it on PATH: see https://kubernetes.io/docs/tasks/tools/",
)
_HASH = "-[245-9bcdfghkmt]{10}"
_GENERATED_NAME = re.compile(
    rf"^kind: (?:ConfigMap|Secret)\nmetadata:\n(?:  .*\n)*?  name: (\S+)({_HASH})$", re.MULTILINE
)
_LONGEST_COMPLAINT = 400
# Kustomize quotes a generator's literals, or a patch, whole. Either may hold a secret.
_QUOTED_CONTENT = re.compile(
    r"(?:(?<=literal sources )|(?<=env source files: )|(?<=with config: )|(?<=patch from )).*?"
    r"(?=, expected key=value\W*$|: unable to parse SM or JSON patch from |$)"
)


class KustomizeReader(ObjectReader):
    def __init__(self, inputs: Inputs) -> None:
        if len(inputs.paths) > 1:
            raise InputError("a kustomization is one folder, but more is named", "name only its folder")
        folder = named_folder(inputs, KUSTOMIZATION_FILES, "a kustomization")
        copy = Copy(inputs)
        References(copy).enter(folder)
        sources = [inputs.opened[path] for path in copy.contents]
        start = Span(sources[0])
        documents = documents_in(_without_hashes(_output(copy, folder, start)), start)
        sections = [each for source in sources for each in sections_of(source)]
        for document in documents:
            place(document, sections, start)
        # Flux and envsubst fill in placeholders after Kustomize has run.
        super().__init__(objects_of(with_variables(each, inputs.variables) for each in documents), start)


def _output(copy: Copy, folder: str, start: Span) -> str:
    def in_scratch(path: str) -> str:
        return posixpath.normpath(f"./{copy.files.identity(path)}")

    files = {in_scratch(path): content for path, content in copy.contents.items()}
    try:
        return render(KUBECTL, files, ["kustomize", f"./{in_scratch(folder)}"])
    except ToolError as error:
        lines = (line for line in str(error).splitlines() if not line.startswith("# Warning"))
        # Each level of bases wraps the cause once more.
        cause = " ".join(lines).removeprefix("error: ").rpartition("recursed accumulation of path ")[2]
        named = (path for path in copy.contents if f"File: {posixpath.basename(path)}" in cause)
        raise InputError(
            f"Kustomize cannot render it: {_QUOTED_CONTENT.sub(HIDDEN, cause)[:_LONGEST_COMPLAINT]}",
            f"mend it until `kubectl kustomize {folder}` works",
            next((Span(copy.add(path)) for path in named), start),
        ) from None


def _without_hashes(output: str) -> str:
    """A generated name ends in a hash of the contents, and a new hash is not another ConfigMap or Secret."""
    generated = _GENERATED_NAME.findall(output)
    if len(dict(generated)) < len(set(generated)):
        return output
    hashes = {suffix for _, suffix in generated}
    return re.sub(rf"{_HASH}\b", lambda found: "" if found[0] in hashes else found[0], output)
