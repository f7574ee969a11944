"""Addresses of commits and lines on the code hosts whose form of address is known."""

import re
from typing import NamedTuple
from urllib.parse import quote


class _Forms(NamedTuple):
    commit: str
    file: str
    lines: str
    issues: str = ""


_FORMS = {
    r"github\.com": _Forms("commit/{commit}", "blob/{commit}/{path}", "{plain}#L{first}-L{last}", "/issues"),
    r"gitlab\.[\w.-]+|salsa\.debian\.org": _Forms(
        "-/commit/{commit}", "-/blob/{commit}/{path}", "{plain}#L{first}-{last}", "/-/issues"
    ),
    r"codeberg\.org|gitea\.com": _Forms(
        "commit/{commit}", "src/commit/{commit}/{path}", "{source}#L{first}-L{last}", "/issues"
    ),
    r"bitbucket\.org": _Forms("commits/{commit}", "src/{commit}/{path}", "#lines-{first}:{last}"),
    r"git\.sr\.ht": _Forms("commit/{commit}", "tree/{commit}/item/{path}", "#L{first}-{last}"),
    r"[\w-]+\.googlesource\.com": _Forms("+/{commit}", "+/{commit}/{path}", "#{first}"),
}
# Hosts render these, and a rendered file has no line anchors.
_RENDERED = re.compile(r"\.(md|mdx|markdown|rst|adoc|asciidoc|org|textile|csv|tsv|svg|ipynb)$", re.IGNORECASE)
_REPOSITORY = re.compile(r"(?:https?|ssh|git)://([\w.-]+)(/[^?#]+?)(?:\.git)?/*")


def without_credentials(url: str) -> str:
    return re.sub(r"^(\w+://)[^/?#]*@", r"\1", url)


def commit_url(repo: str | None, commit: str) -> str | None:
    found = _host_of(repo)
    return f"{found[0]}/{found[1].commit.format(commit=commit)}" if found else None


def issues_url(repo: str | None) -> str | None:
    """On a host that may have no tracker, the repository's own page."""
    found = _host_of(repo)
    return found[0] + found[1].issues if found else repo and without_credentials(repo)


def file_url(repo: str | None, commit: str, path: str, lines: tuple[int, int] | None = None) -> str | None:
    if (found := _host_of(repo)) is None:
        return None
    home, forms = found
    url = f"{home}/{forms.file.format(commit=commit, path=quote(path, errors='surrogateescape'))}"
    if lines is None:
        return url
    is_rendered = _RENDERED.search(path) is not None
    return url + forms.lines.format(
        plain="?plain=1" if is_rendered else "",
        source="?display=source" if is_rendered else "",
        first=lines[0],
        last=lines[1],
    )


def _host_of(repo: str | None) -> tuple[str, _Forms] | None:
    parts = _REPOSITORY.fullmatch(without_credentials(repo or ""))
    if parts is None:
        return None
    host = parts[1].lower().removeprefix("www.")
    forms = next((forms for hosts, forms in _FORMS.items() if re.fullmatch(hosts, host)), None)
    return (f"https://{host}{parts[2]}", forms) if forms else None
