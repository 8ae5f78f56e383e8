"""The bundled word list, and the script that rebuilds it."""

from __future__ import annotations

import gzip
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[1] / "wordlists"
LIST = FOLDER / "english.tsv.gz"
SCOWL = Path("/usr/share/dict/scowl")
VOCABS = ("common", "standard", "full")

needs_scowl = pytest.mark.skipif(
    not (SCOWL / "english-words.10").is_file(), reason="SCOWL is not installed"
)


@pytest.fixture(scope="module")
def text() -> str:
    return gzip.decompress(LIST.read_bytes()).decode("ascii")


@pytest.fixture(scope="module")
def rows(text: str) -> list[list[str]]:
    return [line.split("\t") for line in text.splitlines()]


@pytest.fixture(scope="module")
def vocab_of(rows: list[list[str]]) -> dict[str, str]:
    return {word: vocab for word, vocab, _ in rows}


@pytest.fixture(scope="module")
def flagged(rows: list[list[str]]) -> set[str]:
    return {word for word, _, flag in rows if flag}


@pytest.fixture
def copy(tmp_path: Path) -> Path:
    """A copy of wordlists/ that a test may change."""
    return Path(shutil.copytree(FOLDER, tmp_path / "wordlists"))


def words(spaced: str) -> set[str]:
    return set(spaced.split())


def tokens(name: str) -> list[str]:
    return re.sub(r"#.*", "", (FOLDER / name).read_text(encoding="utf-8-sig")).split()


def append(path: Path, lines: str) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{lines}\n")


def rebuild(folder: Path, *args: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(folder / "rebuild.py"), *args]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "Traceback" not in result.stderr
    return result


def test_every_line_is_a_word_a_vocabulary_and_a_flag(text: str) -> None:
    line = re.compile(r"[a-z]{3,}\t(common|standard|full)\t(offensive)?\n")
    assert [each for each in text.splitlines(keepends=True) if not line.fullmatch(each)] == []


def test_words_are_sorted_and_unique(rows: list[list[str]]) -> None:
    listed = [row[0] for row in rows]
    assert listed == sorted(set(listed))


def test_the_gzip_header_has_no_name_or_time() -> None:
    assert LIST.read_bytes()[3:8] == bytes(5)


def test_the_manual_gives_the_true_counts(vocab_of: dict[str, str], flagged: set[str]) -> None:
    manual = (FOLDER / "README.md").read_text(encoding="utf-8")
    for rank, name in enumerate(VOCABS, start=1):
        members = {word for word, vocab in vocab_of.items() if vocab in VOCABS[:rank]}
        counts = rf"\| {len(members):,} \| {len(members & flagged):,} \|"
        assert re.search(rf"`{name}` .*{counts}", manual), name


def test_everyday_words_are_common(vocab_of: dict[str, str]) -> None:
    everyday = words("cat the house jumped app apps bot bro donut donuts wifi zen maths online")
    assert {word for word in everyday if vocab_of.get(word) != "common"} == set()


def test_obscure_words_are_only_in_full(vocab_of: dict[str, str]) -> None:
    assert {vocab_of[word] for word in words("cwm crwth zoa aery")} == {"full"}


def test_junk_names_and_contractions_are_left_out(vocab_of: dict[str, str]) -> None:
    assert words("mes hoc situ mkay csc kcal hes blvd london dont") & vocab_of.keys() == set()


def test_us_and_uk_spellings_are_both_in(vocab_of: dict[str, str]) -> None:
    pairs = words("color colour theater theatre realize realise gray grey pajamas pyjamas")
    assert {word for word in pairs if vocab_of.get(word) not in VOCABS[:2]} == set()


def test_accented_words_are_folded_not_dropped(vocab_of: dict[str, str]) -> None:
    assert words("cafe cafes cliche fiancee eclair") - vocab_of.keys() == set()


def test_harmless_words_are_not_flagged(vocab_of: dict[str, str], flagged: set[str]) -> None:
    harmless = words(
        "snatch beanbag kumquat assess spices spicy class cocktail cocked peacock raccoon grape "
        "rapped therapist title mishit swank niggle retardant squawk shaggy gay lesbian black"
    )
    assert harmless - vocab_of.keys() == set()
    assert harmless & flagged == set()


@pytest.mark.parametrize(
    "family",
    [
        "fuck fucks fucked fucking fucker fuckers motherfucker",
        "shit shits shat shitting shitty shittier shittiest bullshit",
        "wank wanks wanked wanking wanker wankers",
        "whore whores whoring whorehouse",
        "nigger niggers",
        "faggot faggots",
        "retard retards retarded",
        "dago dagos dagoes",
    ],
    ids=lambda family: family[0] + "-word",
)
def test_an_offensive_word_is_flagged_with_its_inflections(family: str, flagged: set[str]) -> None:
    assert words(family) - flagged == set()


def test_the_plural_of_a_flagged_word_is_flagged(
    vocab_of: dict[str, str], flagged: set[str]
) -> None:
    plurals = {word + "s" for word in flagged} & vocab_of.keys()
    assert plurals - flagged == words("assess craps")  # words in their own right


def test_removed_words_are_gone(vocab_of: dict[str, str]) -> None:
    assert set(tokens("removed.txt")) & vocab_of.keys() == set()


def test_added_words_have_the_vocabulary_of_their_heading(vocab_of: dict[str, str]) -> None:
    heading = None
    for token in tokens("added.txt"):
        if token.startswith("["):
            heading = token.strip("[]")
        else:
            assert vocab_of[token] == heading, token


def test_exactly_the_listed_words_are_flagged(flagged: set[str]) -> None:
    assert flagged == set(tokens("offensive.txt"))


def test_missing_scowl_is_an_error_that_gives_the_cure(copy: Path) -> None:
    result = rebuild(copy, "--scowl", str(copy / "absent"))
    assert result.returncode == 2
    assert "apt-get install scowl" in result.stderr


@needs_scowl
def test_a_rebuild_gives_the_committed_bytes(copy: Path) -> None:
    (copy / LIST.name).unlink()
    assert rebuild(copy).returncode == 0
    assert (copy / LIST.name).read_bytes() == LIST.read_bytes()


@needs_scowl
def test_scowl_in_latin_1_gives_the_same_list(copy: Path) -> None:
    for path in SCOWL.glob("*-words.[1-7]?"):
        (copy / path.name).write_bytes(path.read_text(encoding="utf-8").encode("latin-1"))
    assert rebuild(copy, "--check", "--scowl", str(copy)).returncode == 0


@needs_scowl
def test_another_release_of_scowl_is_refused(copy: Path) -> None:
    for path in SCOWL.glob("*-words.[1-7]?"):
        shutil.copy(path, copy)
    append(copy / "english-words.50", "zzyzx")
    result = rebuild(copy, "--scowl", str(copy))
    assert result.returncode == 2
    assert "not SCOWL 2020.12.07" in result.stderr


@needs_scowl
def test_check_names_a_difference_and_writes_nothing(copy: Path) -> None:
    append(copy / "removed.txt", "banana")
    result = rebuild(copy, "--check")
    assert result.returncode == 1
    assert "banana" in result.stderr
    assert (copy / LIST.name).read_bytes() == LIST.read_bytes()


@needs_scowl
def test_a_missing_correction_file_is_an_error(copy: Path) -> None:
    (copy / "offensive.txt").unlink()
    result = rebuild(copy)
    assert result.returncode == 2
    assert "offensive.txt" in result.stderr


@needs_scowl
@pytest.mark.parametrize(
    ("name", "lines", "reason"),
    [
        ("removed.txt", "zzyzx", "no effect"),
        ("added.txt", "[common]\ncat", "no effect"),
        ("offensive.txt", "zzyzx", "no effect"),
        ("added.txt", "[common]\nkcal", "contradicts"),
        ("offensive.txt", "kcal", "contradicts"),
        ("added.txt", "[full]\nwifi", "already at"),
        ("added.txt", "[rare]", "expected a line"),
        ("removed.txt", "Cat", "letters a-z"),
    ],
)
def test_a_faulty_correction_is_refused_with_its_place(
    copy: Path, name: str, lines: str, reason: str
) -> None:
    append(copy / name, lines)
    result = rebuild(copy)
    assert result.returncode == 2
    assert re.search(rf"{name}:\d+: .*{reason}", result.stderr)
    assert (copy / LIST.name).read_bytes() == LIST.read_bytes()
