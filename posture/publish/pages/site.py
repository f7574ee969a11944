"""Every generated file of a site, by its path."""

from importlib.resources import files

from posture.publish.json_export import view_json
from posture.publish.pages.templating import render
from posture.publish.view import PublicView

HOME = "index.md"
OVERVIEW = "overview.md"
REFERENCE_PAGES = ("checklist.md", "reading-guide.md")
STYLESHEET = "assets/posture.css"
SCRIPT = "assets/posture-from-disk.js"
MARKDOWN_EXTENSIONS = ("attr_list", "md_in_html")


def surface_path(surface_id: str) -> str:
    return f"surfaces/{surface_id}.md"


def site_files(view: PublicView) -> dict[str, str]:
    """All but the home page, which most projects write themselves."""
    return {
        **{path: render(f"{path}.jinja", view=view) for path in (OVERVIEW, *REFERENCE_PAGES)},
        **{
            surface_path(name): render("surface.md.jinja", view=view, surface=surface)
            for name, surface in view.surfaces.items()
        },
        STYLESHEET: _packaged("posture.css"),
        SCRIPT: _packaged("from-disk.js"),
        "posture.json": view_json(view, indent=None),
    }


def home_page(view: PublicView) -> str:
    return render(f"{HOME}.jinja", view=view)


def _packaged(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
