"""A remote repository, of which the cache holds the cited commits, the head, and only the cited files."""

import hashlib
import os
from collections.abc import Collection
from pathlib import Path

from posture.evidence.citations.git import Deadline, Git, GitError, UnavailableError, is_plain_url
from posture.evidence.citations.repository import Repository, Tip, canonical_url

_SETTINGS = (
    "protocol.version=2",  # The first version in which any commit can be asked for by its id.
    "credential.interactive=false",
    "fetch.negotiationAlgorithm=noop",
    "gc.auto=0",
    "maintenance.auto=false",
)
_FETCH = ("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no")
_NO_SUCH_COMMIT = ("not our ref", "couldn't find remote ref")
_WHOLE_REFS_ONLY = ("unadvertised object", "does not support shallow", " not valid")
_SHA256_LENGTH = 64


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "posture"


class Remote(Repository):
    origin = "the repository"

    def __init__(self, url: str, cache: Path, deadline: Deadline) -> None:
        name = hashlib.sha256(canonical_url(url).encode(errors="replace")).hexdigest()[:24]
        super().__init__(Git(cache.absolute() / "repositories" / name, deadline))
        self._url = url

    def get_commits(self, commits: Collection[str]) -> None:
        if not is_plain_url(self._url):
            raise UnavailableError("it is not a plain https, http, ssh, git or file URL")
        self.git.folder.mkdir(parents=True, exist_ok=True)
        head = self._remote_head()
        if not (self.git.folder / "HEAD").exists():
            is_sha256 = len(head or min(commits, key=len)) == _SHA256_LENGTH
            object_format = f"--object-format={'sha256' if is_sha256 else 'sha1'}"
            self.git.run("init", "--quiet", "--bare", "--template=", object_format)
        # git writes a ref last, so a commit that has one was fetched whole.
        fetched = self.git.text("for-each-ref", "--format=%(objectname)", "refs/cited").split()
        if wanted := sorted({*commits, *([head] if head else [])}.difference(fetched)):
            self._fetch_commits(wanted)
        if head and self.has_commit(head):
            self.tip = Tip(head, is_upstream=True, is_current=True)

    def get_files(self, ids: Collection[str]) -> None:
        if missing := [each for each in sorted(ids) if self.git.attempt("cat-file", "-e", each) is None]:
            self._online(*_FETCH, "--filter=blob:none", "--stdin", "cited", stdin="\n".join(missing) + "\n")

    def explain_missing(self, commit: str) -> str:
        return f"commit {commit[:12]} does not exist in the repository"

    def tip_for(self, commit: str) -> Tip | None:
        return self.tip

    def _remote_head(self) -> str | None:
        listing = self._online("ls-remote", "cited", "HEAD").decode("utf-8", "replace")
        return next((line.split()[0] for line in listing.splitlines() if line.endswith("\tHEAD")), None)

    def _fetch_commits(self, commits: list[str]) -> None:
        """All in one request. One missing commit fails a request, so then each half is tried."""
        refspecs = "".join(f"+{commit}:refs/cited/{commit}\n" for commit in commits)
        try:
            self._online(*_FETCH, "--depth=1", "--filter=blob:none", "--stdin", "cited", stdin=refspecs)
        except GitError as error:
            if any(words in error.stderr for words in _WHOLE_REFS_ONLY):
                self._fetch_everything()
            elif not any(words in error.stderr for words in _NO_SUCH_COMMIT):
                raise
            elif len(commits) > 1:
                self._fetch_commits(commits[: len(commits) // 2])
                self._fetch_commits(commits[len(commits) // 2 :])

    def _fetch_everything(self) -> None:
        """For a server that hands out neither single commits nor shallow history."""
        deepen = ["--unshallow"] if (self.git.folder / "shallow").exists() else []
        self._online(*_FETCH, "--no-filter", *deepen, "cited", "+refs/*:refs/all/*")

    def _online(self, *arguments: str, stdin: str = "") -> bytes:
        # The URL travels as the value of a setting, so it is never an argument and is never stored.
        settings = (*_SETTINGS, f"remote.cited.url={self._url}")
        options = [word for setting in settings for word in ("-c", setting)]
        return self.git.run(*options, *arguments, stdin=stdin, online=True)
