"""Reading a word list from text or bytes, for the tests of the readers."""

import io
import zipfile

from jabuka_solver.lexicon.readers.reading import read_words
from jabuka_solver.lexicon.sources import WordSource


def read(data, **choices):
    data = data.encode() if isinstance(data, str) else data
    return read_words(WordSource("file", "mine", "my list", data, **choices))


def told(report):
    return " ".join(report.warnings())


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()
