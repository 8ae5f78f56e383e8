"""Files that a player may choose by mistake. A binary one has its real start, and then noise."""

import random

_NOISE = random.Random(0).randbytes(5001)

OTHER_FILES = {
    "photo.jpg": b"\xff\xd8\xff\xe0\x00\x10JFIF\x00" + _NOISE,
    "photo.png": b"\x89PNG\r\n\x1a\n" + _NOISE,
    "photo.heic": b"\x00\x00\x00\x18ftypheic" + _NOISE,  # It begins as UTF-32 does.
    "rules.pdf": b"%PDF-1.4\n" + _NOISE,
    "games.zip": b"PK\x03\x04\x14\x00" + _NOISE,
    "empty": b"",
    "words.txt": "cat\ncafé\npond\n".encode("cp1252"),
    "words.json": b'["cat", "pond"]',
    "settings.json": b'{"theme": "dark"}',
}
