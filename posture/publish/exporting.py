"""A whole `posture export`: choose the surfaces and the form, and write the result where it may go."""

from collections.abc import Callable, Sequence
from pathlib import Path

from posture.files.checksum import BLANK, is_sealed, sealed
from posture.files.disk import is_inside
from posture.files.out_file import OTHER_FILE_OR_FORCE, OutFile
from posture.findings import InputError
from posture.publish.brief import brief_of
from posture.publish.csv_export import view_csv
from posture.publish.json_export import is_unedited_json, view_json
from posture.publish.letter import letter_of
from posture.publish.own_site import written_files
from posture.text import did_you_mean, listed
from posture.view.model import PublicView
from posture.view.narrowing import narrowed_to
from posture.view.publication import Publication

_TEXT_OF: dict[str, Callable[[PublicView], str]] = {
    "json": view_json,
    "csv": lambda view: _sealed_sheet(view_csv(view)),
    "brief": lambda view: sealed(brief_of(view), "brief"),
}


def chosen(view: PublicView, names: Sequence[str]) -> PublicView:
    for name in names:
        if name not in view.surfaces:
            fix = did_you_mean(name, view.surfaces, "give the `id` of a public spec")
            raise InputError(f"no published surface has the id `{name}`", fix)
    return narrowed_to(view, names) if names else view


def document_of(view: PublicView, form: str) -> str:
    return _TEXT_OF[form](view)


def _sealed_sheet(sheet: str) -> str:
    """Adds the column `checksum`. Only the last row has a value, so that the others seldom change."""
    heading, *rows = sheet.removesuffix("\n").split("\n")
    if not rows:
        return f"{heading},checksum\n"
    return sealed(f"{heading},checksum\n" + ",\n".join(rows) + f",{BLANK}\n", "csv")


def short_brief_of(view: PublicView, root: Path, link: str | None) -> tuple[str, str | None]:
    """The text, and the address of the page that it links to, if one is known."""
    from posture.publish.page_address import page_address  # It loads MkDocs, which is slow.

    if len(view.surfaces) != 1:
        fix = f"name one with `--surface`: {listed(list(view.surfaces)[:8])}"
        raise InputError("a short brief is about one surface", fix if view.surfaces else "publish a surface")
    [name] = view.surfaces
    link = link or page_address(root, name)
    return sealed(letter_of(view, name, link), "brief"), link


def write_document(text: str, form: str, publication: Publication, path: Path, *, force: bool) -> None:
    if publication.is_input(path) and not force:
        raise InputError(f"{path} is one of the project's inputs", OTHER_FILE_OR_FORCE)
    # Without a byte order mark, Excel reads a CSV file in a legacy encoding.
    mark = "\ufeff" if form == "csv" and not text.isascii() else ""

    def is_unedited(old: str) -> bool:
        if form == "json":
            return is_unedited_json(old)
        is_empty_sheet = form == "csv" and old.endswith(",checksum") and "\n" not in old
        return is_empty_sheet or is_sealed(old, form)

    OutFile(path, f"export {form}", is_unedited, force).write(mark + text)


def write_pages(
    view: PublicView, publication: Publication, folder: Path, include: Path | None, *, force: bool
) -> int:
    """Returns the number of pages."""
    from posture.publish.markdown_export import export_markdown  # It loads Jinja, which is slow.

    found = written_files(include, publication.root) if include else {}
    if include and is_inside(folder, include):
        raise InputError(f"{folder} is inside {include}", "choose another folder with `--out`")
    written = {name: path for name, path in found.items() if not publication.is_private(path)}
    return export_markdown(view, folder, written, force=force)
