"""Reading cited files from a repository: a clone that the user has, or a cache of a remote one."""

import datetime
import hashlib
import io
import shutil
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, ClassVar

from posture import limits
from posture.files.decoding import decode_loosely
from posture.files.disk import Files, is_absolute, normalise, to_native
from posture.files.git import Deadline, Git, GitError, UnavailableError, is_plain_url
from posture.files.revision import TreeFiles

_KINDS = {"040000": "folder", "120000": "symbolic link", "160000": "submodule"}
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


@dataclass(frozen=True, slots=True)
class TreeEntry:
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

    def entry(self, commit: str, path: str) -> TreeEntry | None:
        path = normalise(path)
        if is_absolute(path) or path.partition("/")[0] in (".", "..") or "\0" in path:
            return None
        listing = self.git.text("ls-tree", "--full-tree", commit, "--", to_native(path))
        if not listing:
            return None
        mode, _, object_id = listing.split()[:3]
        return TreeEntry(_KINDS.get(mode, "file"), object_id)

    def read(self, entry: TreeEntry) -> str:
        return decode_loosely(self._content(entry.id))

    def files_at(self, commit: str) -> Files:
        """A file is fetched when it is first opened, since one config file can name others."""

        def opened(object_id: str) -> BinaryIO:
            self.get_files([object_id])
            return io.BytesIO(self._content(object_id))

        return TreeFiles(self.git.run("ls-tree", "-r", "-t", "-z", "--full-tree", commit), ".", opened)

    def date_of(self, commit: str) -> datetime.date:
        written = self.git.text("log", "-1", "--no-show-signature", "--format=%cs", commit, "--")
        try:
            return datetime.date.fromisoformat(written)
        except ValueError:
            raise UnavailableError(f"commit {commit[:12]} has no valid date") from None

    def _content(self, object_id: str) -> bytes:
        size = self.git.attempt("cat-file", "-s", object_id)
        if size is None:
            raise UnavailableError(f"the file's content is not in {self.origin}")
        if int(size) > limits.EVIDENCE_BYTES:
            raise UnavailableError(
                f"the file is larger than the limit of {limits.EVIDENCE_BYTES // limits.MIB} MiB"
            )
        return self.git.run("cat-file", "blob", object_id)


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
        try:
            self.git.run("cat-file", "-e", commit)
        except GitError as error:
            # About an object that is merely not there, git says nothing.
            if error.stderr.startswith("error:"):
                raise UnavailableError(f"the local clone is damaged: {error}") from None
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


class Remote(Repository):
    origin = "the repository"

    def __init__(self, url: str, cache: Path, deadline: Deadline) -> None:
        name = hashlib.sha256(canonical_url(url).encode(errors="replace")).hexdigest()[:24]
        super().__init__(Git(cache.absolute() / "repositories" / name, deadline))
        self._not_offered: set[str] = set()
        """Those that the server would not give by their id. Only these can be said not to exist."""
        self._url = url

    def get_commits(self, commits: Collection[str]) -> None:
        if not is_plain_url(self._url):
            raise UnavailableError("it is not a plain https, http, ssh, git or file URL")
        if self.git.folder.exists() and self.git.attempt("fsck", "--no-dangling") is None:
            # A power cut or a full disk damaged it, and all that it holds can be fetched again.
            shutil.rmtree(self.git.folder, ignore_errors=True)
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
        is_another_object = self.git.attempt("cat-file", "-t", commit) not in (None, "commit")
        if commit not in self._not_offered and not is_another_object:
            raise UnavailableError(f"the cache in {self.git.folder} lost commit {commit[:12]}; try again")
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
                self._not_offered.update(commits)
            elif not any(words in error.stderr for words in _NO_SUCH_COMMIT):
                raise
            elif len(commits) > 1:
                self._fetch_commits(commits[: len(commits) // 2])
                self._fetch_commits(commits[len(commits) // 2 :])
            else:
                self._not_offered.update(commits)

    def _fetch_everything(self) -> None:
        """For a server that hands out neither single commits nor shallow history."""
        deepen = ["--unshallow"] if (self.git.folder / "shallow").exists() else []
        self._online(*_FETCH, "--no-filter", *deepen, "cited", "+refs/*:refs/all/*")

    def _online(self, *arguments: str, stdin: str = "") -> bytes:
        # The URL travels as the value of a setting, so it is never an argument and is never stored.
        settings = (*_SETTINGS, f"remote.cited.url={self._url}")
        options = [word for setting in settings for word in ("-c", setting)]
        return self.git.run(*options, *arguments, stdin=stdin, online=True)
