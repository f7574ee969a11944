"""The pages and pictures that a team keeps beside its specs."""

from pathlib import Path

from posture.publish.paths import is_inside
from posture.publish.replacing import files_in
from posture.reading.errors import InputError
from posture.reading.files import fence_of


def written_files(folder: Path, root: Path) -> dict[str, Path]:
    """By their path in the folder, hidden ones aside. Raises InputError if a link leaves the project."""
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder}", "name the folder that holds your own pages")
    limit = fence_of(root)
    found = {name: folder / name for name in sorted(files_in(folder)) if "/." not in f"/{name}"}
    for path in (folder, *found.values()):
        if path.is_symlink() and not (path.exists() and is_inside(path, limit)):
            raise InputError(f"{path} is a link to nothing inside the project", "replace it with a copy")
        if path != folder and not path.is_file():
            raise InputError(f"{path} is not a plain file", "replace it with a copy, or remove it")
    return found
