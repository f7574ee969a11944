"""A finding as a code host may show it, where more people can read it than the spec's authors."""

import posixpath
from dataclasses import replace
from pathlib import Path

from posture.findings import Finding
from posture.reading.files import folder_in_fence


def for_code_host(finding: Finding) -> Finding:
    """No message quotes a spec's prose. One about something unpublished gives only its rule and place."""
    if not finding.private:
        return finding
    message = "this finding may concern something unpublished, so its details are left out"
    return replace(finding, message=message, help="run `posture check` to read it", related=())


class RepositoryPaths:
    """Code hosts want paths from the repository's root, and the project may be in a folder below it."""

    def __init__(self, root: Path) -> None:
        self._folder = folder_in_fence(root)

    def of(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self._folder, path))
