"""Puts the generated pages in a site's navigation, unless the team has placed them itself."""

import itertools
from collections.abc import Sequence

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

# Every page repeats the navigation, so a long one makes the site's size quadratic.
MOST_SURFACES_LISTED = 25
_SECTION_TITLE = "Isolation boundaries"


def add_to_navigation(navigation: Navigation, home: Page | None, pages: Sequence[Page]) -> None:
    """`home` is a generated page at the site's root."""
    listed = {page.file.src_uri for page in navigation.pages}
    if any(page.file.src_uri in listed for page in pages):
        return
    items: list[StructureItem] = list(pages)
    if len(navigation.items) > 1:
        section = Section(_SECTION_TITLE, items)
        for page in pages:
            page.parent = section
        items = [section]
    first = [home] if home and home.file.src_uri not in listed else []
    navigation.items = [*first, *navigation.items, *items]
    navigation.pages = [*first, *navigation.pages, *pages]
    navigation.homepage = navigation.homepage or home
    for previous, following in itertools.pairwise(navigation.pages):
        previous.next_page, following.previous_page = following, previous
