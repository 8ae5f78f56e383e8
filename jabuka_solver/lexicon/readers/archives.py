"""From an archive to a stream of its one list, whose size is checked before any is kept."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ... import limits
from ...errors import WordListError, quoted
from ...support.files import too_large
from ..sources import AFFIX_BYTES, WordSource
from .report import ListReport

_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError)
_NOTES = ("readme", "license", "licence", "copying", "notice", "changelog", "thumbs.db", "desktop.")
_DEEPEST = 3


class Unpacked(NamedTuple):
    """A list's bytes, which can be read more than once without being held."""

    name: str
    where: str
    open: Callable[[], Any]
    affixes: bytes | None

    def chunks(self, size: int = 2**20) -> Iterator[bytes]:
        try:
            with self.open() as stream:
                while chunk := stream.read(size):
                    yield chunk
        except _DAMAGE:
            raise _damaged(self.where) from None

    def head(self) -> bytes:
        return next(self.chunks(4096), b"")


def unpack(source: WordSource, report: ListReport) -> Unpacked:
    file = Unpacked(source.name, source.where, partial(io.BytesIO, source.data), source.affixes)
    for _ in range(_DEEPEST + 1):
        head = file.head()
        if head.startswith(b"\x1f\x8b"):
            report.packing.append("gzip")
            file = file._replace(open=partial(_gunzip, file))
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            file = _unzip(file, report)
        elif _is_other_archive(head):
            raise WordListError(f"{file.where} is an archive, but not gzip or zip. Unpack it.")
        else:
            return file
        _check_size(file, limits.LIST_BYTES)
    raise WordListError(f"{file.where} has over {_DEEPEST} layers of archive. Unpack it.")


def _is_other_archive(head: bytes) -> bool:
    xz_7z_or_rar = head.startswith((b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a"))
    bzip2 = head[4:10] == b"1AY&SY"
    tar = head[257:263] in (b"ustar\0", b"ustar ")
    return xz_7z_or_rar or bzip2 or tar


def _gunzip(file: Unpacked) -> gzip.GzipFile:
    return gzip.GzipFile(fileobj=file.open(), mode="rb")


def _check_size(file: Unpacked, most: int) -> None:
    size = 0
    for chunk in file.chunks():
        size += len(chunk)
        if size > most:
            raise too_large(f"{file.where}, once unpacked,", most)


def _damaged(where: str) -> WordListError:
    return WordListError(f"{where} is a damaged or cut-short archive. Fetch it again.")


def _unzip(file: Unpacked, report: ListReport) -> Unpacked:
    try:
        archive = zipfile.ZipFile(file.open())
    except _DAMAGE:
        raise _damaged(file.where) from None
    members = {
        name: member
        for member in archive.infolist()
        if (name := member.filename.lower().replace("\\", "/"))
        and not name.endswith("/")
        and "__macosx/" not in name
        and not name.rpartition("/")[2].startswith(".")
    }
    if "[content_types].xml" in members or {"mimetype", "content.xml"} <= members.keys():
        raise WordListError(f"{file.where} is an office document. Save it as CSV or plain text.")
    names = (
        [name for name in members if name.endswith(".dic") and name[:-3] + "aff" in members]
        or [name for name in members if not name.rpartition("/")[2].startswith(_NOTES)]
        or list(members)
    )
    if len(names) != 1:
        found = ", ".join(quoted(members[name].filename) for name in names[:4]) or "no file"
        raise WordListError(
            f"{file.where} is a zip with {found} in it. Unpack it and name one list."
        )

    def opened(member: zipfile.ZipInfo) -> Unpacked:
        # zipfile does not bound what one read of the other methods unpacks to.
        if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise WordListError(f"{file.where} has a password or a rare compression. Unpack it.")
        return file._replace(open=partial(archive.open, member), affixes=None)

    name = names[0]
    report.packing.append(f"zip member {quoted(members[name].filename)}")
    inner = opened(members[name])
    if name.endswith(".dic") and name[:-3] + "aff" in members:
        affixes = opened(members[name[:-3] + "aff"])
        _check_size(affixes, AFFIX_BYTES)
        return inner._replace(affixes=b"".join(affixes.chunks()))
    return inner
