"""The site that a project gets until it writes its own."""

import json
import re

SITE_NAME = "Isolation boundaries"
PAGES_FOLDER = "site"
OVERVIEW_MARKER = "<!-- posture:overview -->"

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
