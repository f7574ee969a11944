"""Every generated file of a site, and what is added to the pages that a team writes itself."""

import posixpath
import re
from collections.abc import Iterator
from importlib.resources import files
from urllib.parse import quote

from markupsafe import Markup

from posture.publish.json_export import view_json
from posture.publish.pages.templating import render
from posture.publish.wording.summary import notices_of
from posture.view.model import PublicView
from posture.view.prose import words_of

HOME = "index.md"
OVERVIEW = "overview.md"
HISTORY = "history.md"
REFERENCE_PAGES = ("checklist.md", "reading-guide.md")
STYLESHEET = "assets/posture.css"
SCRIPTS = {"assets/posture.js": "posture.js", "assets/posture-from-disk.js": "from-disk.js"}
MARKDOWN_EXTENSIONS = ("attr_list", "md_in_html")
_MARKER = re.compile(r" {0,3}<!--\s*posture:overview\s*-->\s*")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})")
_FRONT_MATTER_AND_TITLE = re.compile(
    r"(?:---[ \t]*\n.*?\n(?:---|\.\.\.)[ \t]*\n)?(?:\s*# [^\n]*)?", re.DOTALL
)


def surface_path(surface_id: str) -> str:
    return f"surfaces/{surface_id}.md"


def site_files(view: PublicView) -> dict[str, str]:
    """All but the home page, which most projects write themselves."""
    shared = (OVERVIEW, *REFERENCE_PAGES, *([HISTORY] if view.history else []))
    return {
        **{path: render(f"{path}.jinja", view=view) for path in shared},
        **{
            surface_path(name): render("surface.md.jinja", view=view, surface=surface)
            for name, surface in view.surfaces.items()
        },
        STYLESHEET: _packaged("posture.css"),
        **{path: _packaged(name) for path, name in SCRIPTS.items()},
        "posture.json": view_json(view, indent=None),
    }


def home_page(view: PublicView) -> str:
    return render(f"{HOME}.jinja", view=view)


def _packaged(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def completed_page(markdown: str, path: str, view: PublicView, prefix: str = "") -> str:
    """Fills in the overview, and marks a draft or a lapse. `prefix` holds the generated pages."""
    has_overview = any(True for _ in _markers(markdown.split("\n")))
    if has_overview:
        root = posixpath.relpath(f"/{prefix}", f"/{posixpath.dirname(path)}")
        link_root = Markup("" if root == "." else f"{quote(root)}/")
        lines = markdown.split("\n")
        is_said = _opens_every_notice(markdown, view)
        for index in list(_markers(lines)):
            lines[index] = render("embedded.md.jinja", view=view, root=link_root, is_notice_said=is_said)
        markdown = "\n".join(lines)
    # A site that has a `prefix` is mostly about other things.
    may_lapse = has_overview or not prefix or path.startswith(f"{prefix}/")
    if view.draft or may_lapse:
        top = _FRONT_MATTER_AND_TITLE.match(markdown)
        end = top.end() if top else 0
        banners = render("banners.md.jinja", view=view, until=view.stands_until if may_lapse else None)
        markdown = f"{markdown[:end]}\n\n{banners}\n{markdown[end:]}"
    return markdown


def _opens_every_notice(markdown: str, view: PublicView) -> bool:
    """Whether the page has the first sentence of each, so that the rest can be folded away."""
    page = words_of(markdown)
    openings = [re.split(r"\.\s", notice.text)[0] for notice in notices_of(view.surfaces.values())]
    return bool(openings) and all(words_of(opening) in page for opening in openings)


def _markers(lines: list[str]) -> Iterator[int]:
    """A marker inside fenced code is being talked about, not used."""
    open_fence = None
    for index, line in enumerate(lines):
        fence = _FENCE.match(line)
        if open_fence:
            open_fence = None if fence and fence[1].startswith(open_fence) else open_fence
        elif fence:
            open_fence = fence[1]
        elif _MARKER.fullmatch(line):
            yield index
