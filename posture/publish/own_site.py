"""A team's own part of the site: its pages, and the mkdocs.yml that it gets until it writes one."""

import json
import re
from pathlib import Path

from posture.files.disk import fence_of, is_inside
from posture.files.replacing import files_in
from posture.findings import InputError

SITE_NAME = "Isolation boundaries"
PAGES_FOLDER = "site"

_MKDOCS_YML = """\
site_name: {site_name}
# site_url: https://example.org/security/
docs_dir: site
site_dir: public

theme:
  name: material
  font: false # otherwise every page calls Google Fonts
  icon:
    logo: material/layers-triple-outline
  features: [search.highlight, toc.integrate]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      toggle: {{icon: material/weather-night, name: Switch to dark mode}}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: {{icon: material/weather-sunny, name: Switch to light mode}}

markdown_extensions:
  - attr_list
  - md_in_html
  - toc: {{permalink: true}}

plugins: [search, posture]
"""


def mkdocs_yml(site_name: str) -> str:
    """The text of a mkdocs.yml that builds `site/` and the generated pages into `public/`."""
    # Themes write the site's name into their HTML as it stands.
    words = "".join(each if each.isprintable() else " " for each in re.sub('[<>"]', "", site_name)).split()
    return _MKDOCS_YML.format(site_name=json.dumps(" ".join(words) or SITE_NAME, ensure_ascii=False))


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
