"""Web addresses for cited lines."""

import re
from urllib.parse import quote

from posture.spec.evidence import SourceEvidence

_GITLAB = "{repo}/-/blob/{commit}/{path}{plain}#L{first}-{last}"
_LINES_AT = {
    r"github\.com": "{repo}/blob/{commit}/{path}{plain}#L{first}-L{last}",
    r"gitlab\.[\w.-]+|salsa\.debian\.org": _GITLAB,
    r"codeberg\.org|gitea\.com": "{repo}/src/commit/{commit}/{path}{source}#L{first}-L{last}",
    r"bitbucket\.org": "{repo}/src/{commit}/{path}#lines-{first}:{last}",
    r"git\.sr\.ht": "{repo}/tree/{commit}/item/{path}#L{first}-{last}",
    r"[\w-]+\.googlesource\.com": "{repo}/+/{commit}/{path}#{first}",
}
# Hosts render these, and a rendered file has no line anchors.
_RENDERED = re.compile(r"\.(md|mdx|markdown|rst|adoc|asciidoc|org|textile|csv|tsv|svg|ipynb)$", re.IGNORECASE)
_REPOSITORY = re.compile(r"(?:https?|ssh|git)://([\w.-]+)(/[^?#]+?)(?:\.git)?/*")


def without_credentials(url: str) -> str:
    return re.sub(r"^(\w+://)[^/?#]*@", r"\1", url)


def url_of_lines(source: SourceEvidence) -> str | None:
    """None where the host's form of address is not known."""
    parts = _REPOSITORY.fullmatch(without_credentials(source.repo))
    if parts is None:
        return None
    host = parts[1].lower().removeprefix("www.")
    form = next((form for hosts, form in _LINES_AT.items() if re.fullmatch(hosts, host)), None)
    if form is None:
        return None
    is_rendered = _RENDERED.search(source.path) is not None
    return form.format(
        repo=f"https://{host}{parts[2]}",
        commit=source.commit,
        path=quote(source.path),
        plain="?plain=1" if is_rendered else "",
        source="?display=source" if is_rendered else "",
        first=source.lines[0],
        last=source.lines[1],
    )
