"""Writing a site into a folder, which may hold other things too.

A record in the folder has the checksum of each file that a build wrote. Only a file that still has
such a checksum is ever replaced or removed.
"""

import contextlib
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from ...errors import OptionError, quoted
from ...support.files import named, refuse_protected, remove_drafts, replacing

RECORD = ".jabuka-site.json"

Record = dict[str, list[str]]  # by a file's path, the checksums that it may have


class SiteFolder:
    def __init__(self, folder: str) -> None:
        if not folder:
            raise OptionError('the folder has no name. Give one, such as "jabuka site public".')
        self._root, self._where = Path(folder).expanduser(), named("the folder", folder)
        if self._root.exists() and not self._root.is_dir():
            raise OptionError(f"{quoted(folder, 300)} is a file. Name a folder for the site.")
        self._record = self._read_record()

    def write(self, files: Mapping[str, bytes]) -> None:
        new = {name: [checksum(data)] for name, data in files.items()}
        either = {
            name: self._record.get(name, []) + new.get(name, []) for name in self._record | new
        }
        for name in files:
            if not self._is_free(name, either[name]):
                raise OptionError(
                    f"{self._where} has something in the way of {quoted(name)} that no earlier "
                    "build wrote, so nothing was changed. Move it, or name another folder."
                )
        for name, checksums in either.items():
            if self._record.get(name) != new.get(name) and self._is_free(name, checksums):
                refuse_protected(self._root / name)
        # A killed build may have left drafts, and whatever the folder holds gets published.
        for folder in {(self._root / name).parent for name in either}:
            remove_drafts(folder)
        # If this build is cut short, the next one must know the files of both.
        self._write_record(either)
        for name, data in files.items():
            self._write(name, data)
        for name in self._record.keys() - files.keys():
            if self._is_free(name, either[name]):
                self._remove(name)
        self._write_record(new)

    def _is_free(self, name: str, checksums: list[str]) -> bool:
        """Whether a path holds nothing, or only what a build wrote. A link may lead anywhere."""
        path = self._root / name
        folders = [self._root / parent for parent in Path(name).parents[:-1]]
        if path.is_symlink() or any(each.is_symlink() or each.is_file() for each in folders):
            return False
        return not path.exists() or (path.is_file() and checksum(path.read_bytes()) in checksums)

    def _write(self, name: str, data: bytes) -> None:
        path = self._root / name
        if path.is_file() and path.read_bytes() == data:
            return  # It keeps its date, so a copy to the host can skip it.
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as cause:
            raise OptionError(
                f"{self._where} cannot be written: {cause.strerror}. Name another folder."
            ) from None
        with replacing(path) as file:
            file.write(data)

    def _remove(self, name: str) -> None:
        (self._root / name).unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # A folder that holds anything else stays.
            for parent in Path(name).parents[:-1]:
                (self._root / parent).rmdir()

    def _write_record(self, record: Record) -> None:
        self._write(RECORD, json.dumps({"files": record}, indent=1, sort_keys=True).encode())

    def _read_record(self) -> Record:
        path = self._root / RECORD
        if not (path.exists() or path.is_symlink()):
            return {}
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            record: Record = json.loads(path.read_bytes())["files"]
            sound = all(_is_inside(name) and type(sums) is list for name, sums in record.items())
            if sound and not path.is_symlink():
                return record
        raise OptionError(
            f"{self._where} has a damaged {RECORD}, so its own files cannot be told from yours. "
            "Remove the old site and that file, or name another folder."
        )


def _is_inside(name: str) -> bool:
    path = Path(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
