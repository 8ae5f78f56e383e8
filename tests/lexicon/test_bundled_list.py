"""The bundled word list, and the script that rebuilds it."""

from __future__ import annotations

import gzip
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from rebuilding import FOLDER, imported, in_a_process, run_in

LIST = FOLDER / "english.tsv.gz"
SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")
VOCABS = ("common", "standard", "full")

needs_sources = pytest.mark.skipif(
    not (SCOWL / "english-words.10").is_file() or not (WORDNET / "cntlist.rev").is_file(),
    reason="SCOWL or WordNet is not installed",
)


@pytest.fixture(scope="module")
def text() -> str:
    return gzip.decompress(LIST.read_bytes()).decode("ascii")


@pytest.fixture(scope="module")
def rows(text: str) -> list[list[str]]:
    return [line.split("\t") for line in text.splitlines()]


@pytest.fixture(scope="module")
def vocab_of(rows: list[list[str]]) -> dict[str, str]:
    return {word: vocab for word, vocab, _, _ in rows}


@pytest.fixture(scope="module")
def offensive(rows: list[list[str]]) -> set[str]:
    return {word for word, _, flag, _ in rows if flag == "offensive"}


@pytest.fixture(scope="module")
def adult(rows: list[list[str]]) -> set[str]:
    return {word for word, _, flag, _ in rows if flag == "adult"}


@pytest.fixture(scope="module")
def familiarity(rows: list[list[str]]) -> dict[str, int]:
    return {word: int(digit) for word, _, _, digit in rows}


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


@pytest.fixture(scope="module")
def script():
    with imported("rebuild", "read_scowl", "read_wordnet") as script:
        yield script


def test_every_line_is_a_word_a_vocabulary_a_flag_and_a_digit(text: str) -> None:
    line = re.compile(r"[a-z]{3,}\t(common|standard|full)\t(offensive|adult)?\t[0-9]\n")
    assert [each for each in text.splitlines(keepends=True) if not line.fullmatch(each)] == []


def test_words_are_sorted_and_unique(rows: list[list[str]]) -> None:
    listed = [row[0] for row in rows]
    assert listed == sorted(set(listed))


def test_the_gzip_header_has_no_name_or_time() -> None:
    assert LIST.read_bytes()[3:8] == bytes(5)


def test_the_manual_gives_the_true_counts(
    vocab_of: dict[str, str], offensive: set[str], adult: set[str], familiarity: dict[str, int]
) -> None:
    manual = (FOLDER / "README.md").read_text(encoding="utf-8")
    for rank, name in enumerate(VOCABS, start=1):
        members = {word for word, vocab in vocab_of.items() if vocab in VOCABS[:rank]}
        counts = f"| {len(members):,} | {len(members & offensive):,} | {len(members & adult):,} |"
        assert re.search(rf"`{name}` .*{re.escape(counts)}", manual), name
    for digit, count in Counter(familiarity.values()).items():
        assert f"| {digit} | {count:,} |" in manual, digit


def test_everyday_words_are_common(vocab_of: dict[str, str]) -> None:
    everyday = words("cat the house jumped app apps bot bro donut donuts wifi zen maths online")
    everyday |= words("podcast gluten heroines behaviors grandma fridge hippo cupcake rent")
    assert {word for word in everyday if vocab_of.get(word) != "common"} == set()


def test_obscure_words_are_only_in_full(vocab_of: dict[str, str]) -> None:
    assert {vocab_of[word] for word in words("cwm crwth zoa aery")} == {"full"}


def test_machine_made_forms_are_legal_but_only_in_full(vocab_of: dict[str, str]) -> None:
    junk = words("sades sames woulds deaves zincked shaykhs untruer extincted polkaed jazzes")
    assert {word for word in junk if vocab_of.get(word) != "full"} == set()


def test_junk_names_and_contractions_are_left_out(vocab_of: dict[str, str]) -> None:
    assert words("mes hoc situ mkay csc kcal hes blvd london dont") & vocab_of.keys() == set()


@pytest.mark.parametrize(
    ("vocab", "listed"),
    [
        ("common", "mown sawn shorn snuck pled loch zeroes cactuses volcanos"),
        ("common", "pickaxe pickaxes lightbulb lightbulbs rainforest rainforests treehouse"),
        ("standard", "hewn foci oolong wonton wontons syllabi trailhead"),
        ("full", "abaci sirup cigaret"),
    ],
)
def test_a_variant_or_compound_is_where_a_player_expects_it(
    vocab: str, listed: str, vocab_of: dict[str, str]
) -> None:
    assert {word for word in words(listed) if vocab_of.get(word) != vocab} == set()


@pytest.mark.parametrize(
    "listed",
    [
        pytest.param("alit bestrid aortae gaolbird", id="variant spellings"),
        pytest.param("bikkie dunny larrikins", id="Australian words"),
        pytest.param("qat zax babka hwyl jicama", id="short word-game words"),
        pytest.param("bedframe coatdress liftgate trailside", id="compounds"),
        pytest.param("ovalbumin neophobia underperform", id="WordNet's lemmas"),
        pytest.param("scantlings handfasts topstitched", id="long forms that SCOWL has"),
        pytest.param("birdfeeders narrowboats dustmops", id="plurals that SCOWL lacks"),
        pytest.param("powerwashes powerwashed powerwashing", id="verb forms that SCOWL lacks"),
    ],
)
def test_each_kind_of_rarer_word_is_legal(listed: str, vocab_of: dict[str, str]) -> None:
    assert words(listed) - vocab_of.keys() == set()


@pytest.mark.parametrize(
    "junk",
    [
        pytest.param("iii xiv xxx clxv lxxxviii", id="numerals"),
        pytest.param("mph rpm bbl kbit msec corp", id="symbols and abbreviations"),
        pytest.param("liza anjou mapquest christ christs", id="names"),
        pytest.param("bleu annum avant vivre", id="pieces of phrases"),
        pytest.param("sherbert sherberts accidently fuschia publically", id="misspellings"),
        pytest.param("wellknown afterall parttime", id="phrases run together"),
        pytest.param("catched tooths childs weeped aircrafts", id="false forms"),
    ],
)
def test_each_kind_of_junk_in_the_sources_is_left_out(junk: str, vocab_of: dict[str, str]) -> None:
    assert words(junk) & vocab_of.keys() == set()


def test_the_list_stays_small_enough_for_a_quick_start(vocab_of: dict[str, str]) -> None:
    assert len(vocab_of) < 205_000


def test_us_and_uk_spellings_are_both_in(vocab_of: dict[str, str]) -> None:
    pairs = words("color colour theater theatre realize realise gray grey pajamas pyjamas")
    assert {word for word in pairs if vocab_of.get(word) not in VOCABS[:2]} == set()


def test_accented_words_are_folded_not_dropped(vocab_of: dict[str, str]) -> None:
    assert words("cafe cafes cliche fiancee eclair") - vocab_of.keys() == set()


def test_harmless_words_are_not_flagged(
    vocab_of: dict[str, str], offensive: set[str], adult: set[str]
) -> None:
    harmless = words(
        "snatch beanbag kumquat assess spices spicy class cocktail cocked peacock raccoon grape "
        "rapped therapist title mishit swank niggle retardant squawk shaggy gay lesbian black "
        "kill gun beer breast drug sextet sexton analyse heroine pennies cocoa seaman luster "
        "shiitake negroni spiced pricked gypsum cocksure"
    )
    assert harmless - vocab_of.keys() == set()
    assert harmless & (offensive | adult) == set()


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
        "gypsy gypsies gipsy gipsies gip gipped gyppo gyppos",
        "honky honkey honkeys darky darkey darkeys coolie cooly",
        "spic spick spik spiks abo abos kaffir kaffirs",
        "lesbo lesbos tranny trannies spaz spazzes",
        "raghead ragheads towelhead negroes negress paki",  # only other lists have these
    ],
    ids=lambda family: family[:2] + "-word",
)
def test_an_offensive_word_is_flagged_with_its_inflections(
    family: str, offensive: set[str]
) -> None:
    assert words(family) - offensive == set()


def test_the_plural_of_an_offensive_word_is_flagged(
    vocab_of: dict[str, str], offensive: set[str]
) -> None:
    plurals = {word + "s" for word in offensive} & vocab_of.keys()
    assert plurals - offensive == words("assess craps hoss less")  # words in their own right


@pytest.mark.parametrize(
    "family",
    [
        "sex sexes sexy sexier sexiest sexual",
        "penis penises vagina vaginas vaginae semen condom condoms",
        "heroin cocaine marijuana",
        "suicide suicides suicidal torture tortured torturing",
        "prostitute prostitutes prostitution brothel",
        "cripple cripples imbecile imbeciles",
        "marihuana hasheesh cocain fetich pigmy pigmies",
    ],
    ids=lambda family: family.split()[0],
)
def test_an_adult_word_is_flagged_with_its_inflections(family: str, adult: set[str]) -> None:
    assert words(family) - adult == set()


def test_a_word_whose_rude_sense_comes_first_to_a_child_is_adult(adult: set[str]) -> None:
    assert (
        words("prick pricks nonce nonces dong dongs knob wang weenie booty git snigger") - adult
        == set()
    )


def test_the_plural_of_an_adult_word_is_flagged(
    vocab_of: dict[str, str], offensive: set[str], adult: set[str]
) -> None:
    plurals = {word + ending for word in adult for ending in ("s", "es")}
    plurals |= {word[:-1] + "ies" for word in adult if word.endswith("y")}
    in_their_own_right = words("booties gites heroines meths narcoses psychoses virginals")
    assert (plurals & vocab_of.keys()) - adult - offensive == in_their_own_right


def test_each_vocabulary_has_its_part_of_the_scale(
    vocab_of: dict[str, str], familiarity: dict[str, int]
) -> None:
    used = {
        vocab: {familiarity[word] for word in vocab_of if vocab_of[word] == vocab}
        for vocab in VOCABS
    }
    assert used == {"common": set(range(3, 10)), "standard": {1, 2}, "full": {0}}


def test_a_childs_words_rank_7_or_more(familiarity: dict[str, int]) -> None:
    known = words("pizza puppy puppies zebra kitty fizzy the because went mice jumped bigger")
    assert {word for word in known if familiarity[word] < 7} == set()


def test_a_word_learned_later_ranks_below_7(familiarity: dict[str, int]) -> None:
    later = words("policy courage coverage mangrove system government lorry")
    assert {word for word in later if familiarity[word] >= 7} == set()


def test_a_form_that_a_child_would_not_say_ranks_below_7(familiarity: dict[str, int]) -> None:
    forms = words("soapiest clumsier dogged eyeballed polices brethren baser stabler")
    assert {word for word in forms if familiarity[word] >= 7} == set()


def test_an_adults_everyday_word_ranks_above_a_bookish_one(familiarity: dict[str, int]) -> None:
    assert {familiarity[word] for word in words("mortgage invoice mortgages")} == {4}
    assert {familiarity[word] for word in words("tacit guile usurp usurped")} == {3}


def test_an_adults_words_rank_4_or_less(familiarity: dict[str, int]) -> None:
    stuffy = words("thereby fiscal doctrine doctrines tacit usurp levy")
    assert {word for word in stuffy if familiarity[word] > 4} == set()


@pytest.mark.parametrize(
    ("more", "less"),
    [
        ("house", "hovel"),
        ("puppy", "policy"),
        ("quick", "quell"),
        ("fox", "lynx"),
        ("happy", "happiest"),  # a comparison ranks below its base
        ("dogs", "dogged"),  # so does a form of a rare part of speech
        ("dined", "dinned"),
    ],
)
def test_familiarity_orders_obvious_pairs(
    more: str, less: str, familiarity: dict[str, int]
) -> None:
    assert familiarity[more] > familiarity[less]


@pytest.mark.parametrize(
    ("word", "false_base"), [("herring", "her"), ("caress", "car"), ("wares", "war")]
)
def test_a_word_inherits_nothing_from_a_false_base(
    word: str, false_base: str, familiarity: dict[str, int]
) -> None:
    assert familiarity[word] <= familiarity[false_base] - 3


def test_removed_words_are_gone(vocab_of: dict[str, str]) -> None:
    assert set(tokens("removed.txt")) & vocab_of.keys() == set()


def test_added_words_have_the_vocabulary_of_their_heading(vocab_of: dict[str, str]) -> None:
    heading = None
    for token in tokens("added.txt"):
        if token.startswith("["):
            heading = token.strip("[]")
        else:
            assert vocab_of[token] == heading, token


def test_exactly_the_listed_words_are_flagged(offensive: set[str], adult: set[str]) -> None:
    assert offensive == set(tokens("offensive.txt"))
    assert adult == set(tokens("adult.txt"))


def test_labelled_words_have_the_digit_of_their_heading(familiarity: dict[str, int]) -> None:
    sections = re.findall(r"\[(\d)\]([^\[]*)", " ".join(tokens("familiarity.txt")))
    assert sections
    for digit, listed in sections:
        assert {familiarity[word] for word in words(listed)} == {int(digit)}


@pytest.mark.process
def test_missing_scowl_is_an_error_that_gives_the_cure(copy: Path) -> None:
    result = in_a_process(copy / "rebuild.py", "--scowl", copy / "absent")
    assert result.returncode == 2
    assert "apt-get install scowl" in result.stderr


@needs_sources
def test_missing_wordnet_is_an_error_that_gives_the_cure(script, copy: Path) -> None:
    result = run_in(copy, script, "--wordnet", str(copy / "absent"))
    assert result.returncode == 2
    assert "apt-get install wordnet-base" in result.stderr


@needs_sources
@pytest.mark.parametrize("name", ["cntlist.rev", "index.verb", "noun.exc"])
def test_another_release_of_wordnet_is_refused(script, copy: Path, name: str) -> None:
    for pattern in ("cntlist.rev", "index.*", "data.*", "*.exc"):
        for path in WORDNET.glob(pattern):
            shutil.copy(path, copy)
    append(copy / name, "zzyzx")
    result = run_in(copy, script, "--wordnet", str(copy))
    assert result.returncode == 2
    assert "not Debian's WordNet 3.0" in result.stderr


@needs_sources
def test_a_removed_word_brings_in_no_forms(script, copy: Path) -> None:
    append(copy / "removed.txt", "dustmop")
    result = run_in(copy, script, "--check")
    assert "2 word(s), starting with dustmop, dustmops" in result.stderr


@needs_sources
def test_a_rebuild_gives_the_committed_bytes(script, copy: Path) -> None:
    (copy / LIST.name).unlink()
    assert run_in(copy, script).returncode == 0
    assert (copy / LIST.name).read_bytes() == LIST.read_bytes()


@needs_sources
def test_scowl_in_latin_1_gives_the_same_words(script, copy: Path) -> None:
    for path in SCOWL.glob("*-words.*"):
        (copy / path.name).write_bytes(path.read_text(encoding="utf-8").encode("latin-1"))
    assert script.read_scowl(copy) == script.read_scowl(SCOWL)


@needs_sources
@pytest.mark.parametrize("name", ["english-words.50", "variant_3-words.80"])
def test_another_release_of_scowl_is_refused(script, copy: Path, name: str) -> None:
    for path in SCOWL.glob("*-words.*"):
        shutil.copy(path, copy)
    append(copy / name, "zzyzx")
    result = run_in(copy, script, "--scowl", str(copy))
    assert result.returncode == 2
    assert "not SCOWL 2020.12.07" in result.stderr


@needs_sources
def test_check_names_a_difference_and_writes_nothing(script, copy: Path) -> None:
    append(copy / "removed.txt", "cwm")
    result = run_in(copy, script, "--check")
    assert result.returncode == 1
    assert "cwm" in result.stderr
    assert (copy / LIST.name).read_bytes() == LIST.read_bytes()


@needs_sources
def test_a_missing_correction_file_is_an_error(script, copy: Path) -> None:
    (copy / "offensive.txt").unlink()
    result = run_in(copy, script)
    assert result.returncode == 2
    assert "offensive.txt" in result.stderr


@needs_sources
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
        ("adult.txt", "zzyzx", "no effect"),
        ("adult.txt", "kcal", "contradicts"),
        ("adult.txt", "damn", "contradicts its other flag"),
        ("familiarity.txt", "[7]\ncwm", "not a common word"),
        ("familiarity.txt", "[4]\npizza", "already at"),
        ("familiarity.txt", "[2]", "expected a line"),
        ("removed.txt", "Cat", "letters a-z"),
    ],
)
def test_a_faulty_correction_is_refused_with_its_place(
    script, copy: Path, name: str, lines: str, reason: str
) -> None:
    append(copy / name, lines)
    result = run_in(copy, script)
    assert result.returncode == 2
    assert re.search(rf"{name}:\d+: .*{reason}", result.stderr)
    assert (copy / LIST.name).read_bytes() == LIST.read_bytes()
