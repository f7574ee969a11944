"""The site as plain files, for a builder that runs no plugins."""

import shutil
from pathlib import Path

from posture.files.replacing import replacing
from posture.findings import InputError
from posture.publish.pages import site
from posture.publish.pages.site import completed_page
from posture.view.model import PublicView


def export_markdown(view: PublicView, target: Path, written: dict[str, Path], *, force: bool) -> int:
    """`written` holds the team's own files, by their path in the site. Returns the number of pages."""
    texts = site.site_files(view)
    addresses = {_address(name) for name in texts}
    for name, path in written.items():
        if _address(name) in addresses:
            raise InputError(f"{path} is in the way of a generated page", "rename it")
    if _address(site.HOME) not in map(_address, written):
        texts[site.HOME] = site.home_page(view)
    for name, path in written.items():
        if name.endswith(".md"):
            texts[name] = completed_page(_read(path), name, view)

    with replacing(target, discard_edits=force) as folder:
        for name in {*texts, *written}:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if name in texts:
                (folder / name).write_text(texts[name], encoding="utf-8", newline="\n")
            else:
                shutil.copyfile(written[name], folder / name)
    return sum(name.endswith(".md") for name in texts)


def _address(name: str) -> str:
    """overview.md, overview/index.md and overview/README.md are one page."""
    return f"/{name.casefold()}".removesuffix("/index.md").removesuffix("/readme.md").removesuffix(".md")


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8", "save it as UTF-8") from None
