"""The chart from which committed output was rendered, if the repository holds it."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from glob import escape
from itertools import islice

from posture.deploy.model.watched import WatchedFiles
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.deploy.readers.kubernetes.objects import Object
from posture.files.disk import Files, normalise
from posture.findings import InputError, Source

_MOST_FOLDERS = 2000
_HEADER = re.compile(r"^# Source: ([^/\s]+)/", re.MULTILINE)
_CHART_NAME = re.compile(r"""^name: *["']?([^\s"'#]+)""", re.MULTILINE)
_OTHER_PEOPLES_FOLDERS = (".", "node_modules", "vendor", "site-packages")
_INPUTS = "Chart.yaml .helmignore *values*.y*ml charts crds files templates/**/*.y*ml templates/**/*.tpl"
_CHART_DETAILS = "version appVersion description home icon keywords maintainers sources annotations"
_QUIET_VALUES = ("tag", "digest", "pullPolicy", "logLevel", "replicas", "replicaCount")
_INERT = (*_CHART_DETAILS.split(), *("*." * depth + key for depth in range(4) for key in _QUIET_VALUES))


def watched_charts(
    files: Files, sources: Sequence[Source], objects: Sequence[Object]
) -> Iterator[WatchedFiles]:
    """`helm template` names the chart in a comment above each object."""
    headers = {
        found[1]: (source, found.start()) for source in sources for found in _HEADER.finditer(source.text)
    }
    for folder in islice(_folders(files), _MOST_FOLDERS) if headers else ():
        with suppress(InputError):
            if "Chart.yaml" not in files.names_in(folder):
                continue
            for name in headers.keys() & _CHART_NAME.findall(files.read(f"{folder}/Chart.yaml").text):
                source, offset = headers[name]
                yield WatchedFiles(
                    label=f"the chart {shown(name)}",
                    patterns=tuple(f"{escape(folder)}/{each}" for each in _INPUTS.split()),
                    output=digest_of([each.body for each in objects]),
                    inert=_INERT,
                    is_protection=True,
                    may_go=True,
                    reason="the bound output comes from it, but was not rendered again",
                    span=source.span_at(offset),
                )


def _folders(files: Files) -> Iterator[str]:
    """Yield the folders of the repository, those nearest its top first."""
    pending = deque([files.to_here(".")])
    while pending:
        yield (folder := pending.popleft())
        with suppress(InputError):
            names = (name for name in files.names_in(folder) if not name.startswith(_OTHER_PEOPLES_FOLDERS))
            pending += filter(files.is_dir, (normalise(f"{folder}/{name}") for name in names))
