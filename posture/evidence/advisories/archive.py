"""Reading a zip export one member at a time, after checking what it would expand to."""

import io
import zipfile
import zlib
from typing import BinaryIO

from posture.evidence.advisories import limits
from posture.reading.errors import InputError
from posture.reading.limits import MIB

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)
_DOWNLOAD = "download it again; if it is kept in Git LFS, run `git lfs pull`"
_SMALLER = "use the export of each ecosystem that you need, or check that this is the file you meant"
_INDEX_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 0x1


class _IndexGuard:
    """zipfile takes the whole index in one read and builds an object an entry: this looks at it first."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.seek = stream.seek
        self.tell = stream.tell
        self.seekable = stream.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > limits.ARCHIVE_INDEX_BYTES:
            raise InputError(
                f"the archive's index is larger than the limit of {limits.ARCHIVE_INDEX_BYTES // MIB} MiB",
                _SMALLER,
            )
        data = self._stream.read(size)
        if data.startswith(_INDEX_ENTRY) and data.count(_INDEX_ENTRY) > limits.ARCHIVE_MEMBERS:
            raise InputError(
                f"the archive holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files", _SMALLER
            )
        return data


def open_archive(stream: BinaryIO) -> zipfile.ZipFile:
    try:
        size = stream.seek(0, io.SEEK_END)
        archive = zipfile.ZipFile(_IndexGuard(stream))
    except _DAMAGE:
        raise InputError("this is not a zip archive, or it is cut short", _DOWNLOAD) from None
    # Measured against the file itself, since members can share their compressed bytes.
    allowed = min(limits.ARCHIVE_EXPANDED_BYTES, limits.ARCHIVE_ALLOWANCE_BYTES + limits.ARCHIVE_RATIO * size)
    expanded = sum(member.file_size for member in archive.infolist())
    if expanded > allowed:
        raise InputError(
            f"the archive would expand to {expanded // MIB:,} MiB, "
            f"and the limit for one of its size is {allowed // MIB:,} MiB",
            _SMALLER,
        )
    return archive


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    name = member.filename
    if member.file_size > limits.DOCUMENT_BYTES:
        raise InputError(
            f"{name} is larger than the limit of {limits.DOCUMENT_BYTES // MIB} MiB",
            "split it into one file a record",
        )
    if member.flag_bits & _ENCRYPTED:
        raise InputError(f"{name} is encrypted", "pack the archive again without a password")
    # Only for these two does zipfile stop expanding at the size that is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} is not compressed with deflate", "pack the archive again with plain `zip`")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _DAMAGE:
        raise InputError(f"{name} is damaged", _DOWNLOAD) from None
