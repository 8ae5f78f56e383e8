import gzip
import io
import os
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from jabuka_solver import limits
from jabuka_solver.errors import JabukaError, LimitError, WordListError
from jabuka_solver.lexicon.readers.reading import read_words
from jabuka_solver.lexicon.sources import WordSource, open_source

WORDS = {"pond", "null", "sand"}
AFFIXES = "SFX S Y 2\nSFX S y ies [^o]y\nSFX S 0 s [^y]\nPFX R Y 1\nPFX R 0 re .\n"


def read(data):
    data = data.encode() if isinstance(data, str) else data
    return read_words(WordSource("file", "mine", "my list", data))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "pond\rnull\rsánd",
        "Our list (2024)\n\nPOND\nNULL # agreed\nSAND\n",
        "Abe\npond\nnull\nsand\ncan't\n",
        'Our list\r\nRank;Word;Share\r\n1;"pond";0,9\r\n2;null;0,8\r\n3;sand;0,1',
        " 9 pond\n 8 null\n 7 sand",
        "pond\ta small lake\nnull\tof no value\nsand\tgrit",
        "pond a small lake\nnull of no value\nsand fine, loose grit",
        "pond, null, sand",
        "pond null sand",
        '["pond", "null", "sand", true]',
        '{"pond": 1, "null": 2, "sand": 3}',
    ],
)
def test_layouts_encodings_and_archives_combine(text, encoding):
    data = text.encode(encoding)
    for packed in (data, gzip.compress(data), zipped({"a.txt": data, "__MACOSX/._a.txt": "x"})):
        assert read(packed).words == WORDS


@pytest.mark.parametrize(
    "data",
    [
        "pond,lake\nsand,grit\nnull,void",
        b"\x89PNG\0\0\0\rIHDR",
        gzip.compress(b"pond", mtime=0)[:-5],
        zipped({"a.txt": "pond", "b.txt": "sand"}),
        '["pond", ',
        "слово\n".encode("cp1251"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused(data):
    with pytest.raises(WordListError, match="my list"):
        read(data)


def test_affixes_give_inflected_words():
    reading = read(zipped({"en.dic": "2\ntry/SR\npond/S", "en.aff": AFFIXES}))
    assert reading.words == {"try", "tries", "retry", "retries", "pond", "ponds"}


def test_a_missing_aff_is_told_and_changes_the_cache_key(tmp_path):
    (tmp_path / "en.dic").write_text("1\npond/S")
    bare = open_source(tmp_path / "en.dic")
    assert ".aff" in read_words(bare).warnings[0]
    (tmp_path / "en.aff").write_text(AFFIXES)
    assert open_source(tmp_path / "en.dic").content != bare.content


def test_a_spreadsheets_false_is_a_word_and_a_lone_header_is_not():
    assert read("pond,1\nFALSE,2\nsand,3").words == {"pond", "false", "sand"}
    assert read("word,count").words == read("count\n1\n2").words == set()


def test_skipping_much_of_a_list_is_told():
    assert "my list" in read("pond\nx-ray").warnings[0]


def test_given_words_have_no_layout_and_no_names():
    assert read_words(open_source(["Pond", "null", "sand", "ice cream"])).words == WORDS


@pytest.mark.parametrize("limit", ["LIST_WORDS", "LIST_BYTES"])
def test_a_list_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(LimitError):
        read(gzip.compress(b"pond\n" * 101))


@pytest.mark.parametrize(
    "path", ["dict/american-english", "dict/british-english-insane", "hunspell/en_US.dic"]
)
def test_system_dictionaries_give_words_and_no_names(path):
    if not os.path.exists(path := f"/usr/share/{path}"):
        pytest.skip("not installed")
    reading = read_words(open_source(path))
    words = reading.words
    assert {"ponds", "tries", "unlocked"} <= words
    assert reading.skipped["names and abbreviations"]["count"] > 5000


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(
    st.sampled_from([b"", b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b'["', b"1\na/b\n"]),
    st.binary() | st.text('aB1 ,;|\t\n"#/').map(str.encode),
)
def test_any_bytes_give_words_or_one_of_our_errors(start, rest):
    with suppress(JabukaError):
        assert all(word.isalpha() for word in read(start + rest).words)


@pytest.mark.parametrize(
    ("text", "words", "noted"),
    [
        ("cat, dog, bird, ant\nfish, cow, pig\nhen\n", "ant bird cat cow dog fish hen pig", False),
        ("word,translation\ncat,gato\ndog,perro\n", "cat dog", False),
        ("cat dog bird\nfish horse cow\nthe owl with hen\n", "cat fish the", True),
    ],
)
def test_short_typed_lists_are_read_right_or_with_a_note(jabuka, tmp_path, text, words, noted):
    (tmp_path / "list.txt").write_text(text)
    ran = jabuka("words", "--list", "--words", tmp_path / "list.txt")
    assert (ran.out.split(), "by a guess" in ran.err) == (words.split(), noted)


def test_json_grouped_by_category_is_refused(jabuka, tmp_path):
    (tmp_path / "list.json").write_text('{"easy": ["cat", "dog"], "hard": ["zebra"]}')
    assert jabuka("words", "--words", tmp_path / "list.json").status == 2


def test_no_ban_is_dropped_in_silence(jabuka, tmp_path):
    (tmp_path / "bans.txt").write_text("cat\nAct\nant\ntan\nnut\ncut\ntax\ncan't\n")
    ran = jabuka("check", "act", "--deny", tmp_path / "bans.txt")
    assert ran.status == 1 and "Skipped 1 of" in ran.err
