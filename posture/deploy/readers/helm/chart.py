"""A chart's files: the copy that Helm renders, and the text of its templates and values."""

import gzip
import io
import posixpath
import re
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from posture import limits
from posture.deploy.parsing import bounds
from posture.deploy.reader import Inputs
from posture.deploy.readers.rendering.copying import MOST_BYTES, Copy, named_folder, source_of
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Node
from posture.syntax.yaml_tree import load_documents

_IN_A_CHART = r"(?:charts/[^/]+/)*"
_TEMPLATE = re.compile(f"{_IN_A_CHART}templates/")
_VALUES = re.compile(rf"{_IN_A_CHART}values\.yaml$")
_ARCHIVE = re.compile(rf"{_IN_A_CHART}charts/[^/]+\.tgz$")
_CHART_NAMES = re.compile(r"(?:^|(?<=^charts/)|(?<=/charts/))[^/]+/")


class Chart:
    def __init__(self, inputs: Inputs) -> None:
        self.folder = named_folder(inputs, ["Chart.yaml"], "a Helm chart")
        self.copy = Copy(inputs)
        self.scratch: dict[str, bytes] = {}
        """The files that Helm gets, by their paths in the scratch folder."""
        self.sources: dict[str, Source] = {}
        """By their paths in the chart. A packed subchart counts as a folder."""
        self.start = Span(self._add("Chart.yaml"))
        self._add_folder("", self._left_out())
        self.values_files = {
            f"values-{index}.yaml": self.copy.add(path) for index, path in enumerate(inputs.paths[1:])
        }
        self.scratch |= {name: self.copy.contents[each.path] for name, each in self.values_files.items()}

    @cached_property
    def templates(self) -> dict[str, Source]:
        return {name: source for name, source in self.sources.items() if _TEMPLATE.match(name)}

    @cached_property
    def values(self) -> list[Source]:
        """The one that wins comes first."""
        defaults = sorted(filter(_VALUES.match, self.sources), key=len)
        return [*reversed(self.values_files.values()), *(self.sources[name] for name in defaults)]

    @cached_property
    def value_trees(self) -> list[Node]:
        return [each for source in self.values for each in load_documents(source, is_lenient=True)]

    def sources_named(self, printed: str) -> list[Source]:
        """Return the files that Helm may mean by a path, the likeliest first.

        Helm prints the name or the alias of each chart, and a chart's folder may be called anything.
        """
        inside = printed.partition("/")[2]
        names = self._by_shape.get(_CHART_NAMES.sub("", printed), [])
        return [self.sources[name] for name in sorted(names, key=lambda name: name != inside)]

    def on_disk(self, span: Span) -> Span:
        """A place inside a packed subchart becomes that archive, which an editor or a code host can show."""
        if span.path in self.copy.contents:
            return span
        return Span(Source(span.path.partition(".tgz/")[0] + ".tgz"))

    @cached_property
    def _by_shape(self) -> dict[str, list[str]]:
        shapes: dict[str, list[str]] = {}
        for name in self.sources:
            shapes.setdefault(_CHART_NAMES.sub("", f"chart/{name}"), []).append(name)
        return shapes

    def _left_out(self) -> set[str]:
        """Helm applies .helmignore itself. A plain name in it, such as `.venv/`, is not even copied."""
        is_there = ".helmignore" in self.copy.files.names_in(self.folder)
        lines = [line.strip() for line in self._add(".helmignore").text.split("\n")] if is_there else []
        if any(line.startswith("!") for line in lines):
            return {".git"}
        folders = (line[:-1] for line in lines if line.endswith("/") and "/" not in line[:-1])
        return {
            ".git",
            *lines,
            *(name for name in folders if self.copy.files.is_dir(f"{self.folder}/{name}")),
        }

    def _add_folder(self, inside: str, left_out: set[str]) -> None:
        bounds.at_most(limits.NESTING, inside.count("/"), "levels of folders", self.start)
        self.copy.count(0, self.start)
        for name in self.copy.files.names_in(f"{self.folder}/{inside}"):
            if name in left_out:
                continue
            if "\\" in name or "/" in name or name in (".", ".."):
                raise InputError(
                    f"a file in {self.folder}/{inside} has a path for a name", "rename it", self.start
                )
            if self.copy.files.is_dir(self.copy.path_in(self.folder, inside + name, self.start)):
                self._add_folder(f"{inside}{name}/", {".git"})
            else:
                self._add(inside + name)

    def _add(self, name: str) -> Source:
        source = self.sources[name] = self.copy.add(self.copy.path_in(self.folder, name))
        content = self.scratch[f"chart/{name}"] = self.copy.contents[source.path]
        self._unpack(name, source, content)
        return source

    def _unpack(self, name: str, archive: Source, content: bytes) -> None:
        if not _ARCHIVE.match(name):
            return
        bounds.at_most(limits.NESTING, name.count("/"), "levels of folders", self.start)
        for inside, packed in _members(archive, content):
            self.copy.count(len(packed), self.start)
            member = source_of(f"{archive.path}/{inside}", packed)
            # Helm takes the last of two members with one name.
            self.sources[f"{name}/{inside}"] = member
            self._unpack(f"{name}/{inside}", member, packed)


def _members(archive: Source, content: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield each file of a packed chart, by its path in that chart. Nothing is written to disk."""
    with suppress(OSError, EOFError, zlib.error, tarfile.TarError):
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
        bounds.at_most(MOST_BYTES, len(unpacked), "bytes in one packed chart", Span(archive))
        with tarfile.open(fileobj=io.BytesIO(unpacked), mode="r:") as tar:
            for member in tar:
                inside = posixpath.normpath(member.name.replace("\\", "/").partition("/")[2])
                if member.isfile():
                    yield inside, unpacked[member.offset_data : member.offset_data + member.size]
        return
    raise InputError(
        f"{archive.path} is not a packed chart",
        "run `helm dependency build` again; if it is in Git LFS, fetch it",
        Span(archive),
    )
