"""Zip files that are the same, byte for byte, for the same contents.

They are not compressed, since gzip packs a whole file smaller, and the browser opens it sooner.
"""

import io
import zipfile
from collections.abc import Mapping


def zipped(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)  # Its date is a fixed one.
            member.create_system = 3  # Unix, even on Windows
            archive.writestr(member, files[name])
    return data.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
