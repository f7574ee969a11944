"""Reading cited files from a repository's objects, and the kind of repository that the user already has."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from posture.evidence.citations.git import Git, GitError, UnavailableError
from posture.reading import limits
from posture.reading.decoding import decode_loosely
from posture.reading.files import is_absolute, normalise, to_native

_KINDS = {"040000": "folder", "120000": "symbolic link", "160000": "submodule"}


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    id: str


@dataclass(frozen=True, slots=True)
class Tip:
    """The commit that passages are compared with, and how much that says about the repository's head."""

    commit: str
    is_upstream: bool
    is_current: bool


class Repository(ABC):
    origin: ClassVar[str]

    def __init__(self, git: Git) -> None:
        self.git = git
        self.tip: Tip | None = None

    @abstractmethod
    def get_commits(self, commits: Collection[str]) -> None:
        """Make those that exist readable, and find the tip. Raises UnavailableError."""

    @abstractmethod
    def get_files(self, ids: Collection[str]) -> None: ...

    @abstractmethod
    def explain_missing(self, commit: str) -> str:
        """Why a citation of this commit is wrong. Raises UnavailableError if it may be right."""

    @abstractmethod
    def tip_for(self, commit: str) -> Tip | None:
        """The tip, if comparing this commit with it means anything."""

    def has_commit(self, commit: str) -> bool:
        # The full id must come back: git would also accept a tag object's id, or the start of a longer one.
        return self.git.attempt("rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}") == commit

    def entry(self, commit: str, path: str) -> Entry | None:
        path = normalise(path)
        if is_absolute(path) or path.partition("/")[0] in (".", "..") or "\0" in path:
            return None
        listing = self.git.text("ls-tree", "--full-tree", commit, "--", to_native(path))
        if not listing:
            return None
        mode, _, object_id = listing.split()[:3]
        return Entry(_KINDS.get(mode, "file"), object_id)

    def read(self, entry: Entry) -> str:
        size = self.git.attempt("cat-file", "-s", entry.id)
        if size is None:
            raise UnavailableError(f"the file's content is not in {self.origin}")
        if int(size) > limits.EVIDENCE_BYTES:
            raise UnavailableError(
                f"the file is larger than the limit of {limits.EVIDENCE_BYTES // limits.MIB} MiB"
            )
        return decode_loosely(self.git.run("cat-file", "blob", entry.id))


class Checkout(Repository):
    """A clone that the user vouches for. Nothing is fetched into it, and its work tree is ignored."""

    origin = "a local clone"

    def __init__(self, git: Git, url: str) -> None:
        super().__init__(git)
        self._url = url

    def get_commits(self, commits: Collection[str]) -> None:
        try:
            self.git.run("rev-parse", "--git-dir")
        except GitError as error:
            raise UnavailableError(f"{self.git.folder}: {error}") from None
        # HEAD may be a fork's or hold local work. A remote's HEAD is the repository's, as of the last fetch.
        upstream = [f"refs/remotes/{remote}/HEAD" for remote in self._remotes_of_url()]
        for name in (*upstream, "HEAD"):
            if commit := self.git.attempt("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}"):
                self.tip = Tip(commit, is_upstream=name in upstream, is_current=False)
                return

    def get_files(self, ids: Collection[str]) -> None:
        """A file that the clone lacks is reported when it is read."""

    def explain_missing(self, commit: str) -> str:
        if self.git.text("rev-parse", "--is-shallow-repository") == "true":
            raise UnavailableError(f"the local clone is shallow and lacks commit {commit[:12]}")
        return f"commit {commit[:12]} does not exist in the local clone"

    def tip_for(self, commit: str) -> Tip | None:
        # A clone that stops before the cited commit cannot say what became of a passage.
        if self.tip and self.git.attempt("merge-base", "--is-ancestor", commit, self.tip.commit) is not None:
            return self.tip
        return None

    def _remotes_of_url(self) -> list[str]:
        settings = self.git.attempt("config", "--get-regexp", r"^remote\..*\.url$") or ""
        return [
            key.removeprefix("remote.").removesuffix(".url")
            for key, _, url in (line.partition(" ") for line in settings.splitlines())
            if canonical_url(url) == canonical_url(self._url)
        ]


def canonical_url(url: str) -> str:
    """One spelling for URLs that differ by a final `/` or `.git`."""
    return url.rstrip("/").removesuffix(".git").rstrip("/")
