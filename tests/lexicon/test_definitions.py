"""The bundled definitions, their look-up, and the script that rebuilds them."""

import gzip
import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from rebuilding import FOLDER, imported, in_a_process, run_in

from jabuka_solver.lexicon import definitions
from jabuka_solver.lexicon.definitions import define

FILE = FOLDER / "definitions.tsv.gz"
WORDNET = Path("/usr/share/wordnet")

needs_wordnet = pytest.mark.skipif(
    not (WORDNET / "data.noun").is_file(), reason="WordNet is not installed"
)

# Written apart from the build's own patterns, so that each checks the other.
UNFIT = re.compile(
    r"""slur\)|ethnic\ slur|(offensive|derogatory|disparaging|obscene|vulgar)\ (term|name|word)
    |\bnegro|black\ (person|people|race)|retarded|subnormal|half-breed|uncivilized
    |sexual|\bsex\b|\berotic|genital(?<!congenital)|masturbat|intercourse|orgasm|prostitut|copulat
    |\brap(e|ed|ist)\b|\bpenis|\bvagina|testic|\bsemen\b|porno|brothel|fetish|\bwhore
    |cocaine|heroin\b|marijuana|cannabis|narcotic|hallucinogen|(illegal|street)\ drug
    |tortur|suicid|mutilat|decapitat|behead|dismember|disembowel|castrat|strangling\ oneself""",
    re.VERBOSE | re.IGNORECASE,
)


def rows(path):
    return [line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().splitlines()]


@pytest.fixture(scope="module")
def shipped():
    """The whole file, read in the plain way."""
    return dict(rows(FILE))


@pytest.fixture(scope="module")
def listed():
    return rows(FOLDER / "english.tsv.gz")


@pytest.fixture(scope="module")
def flagged(listed):
    return {word for word, _, flag, _ in listed if flag}


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(FOLDER, tmp_path / "wordlists")


@pytest.fixture(scope="module")
def script():
    with imported("rebuild_definitions", "read_wordnet", "read_meanings") as script:
        yield script


@pytest.mark.parametrize(
    ("word", "start"),
    [
        ("pond", "pond (noun): a small lake"),
        # WordNet's first sense is a slur, sexual or a drug.
        ("taco", "taco (noun): a tortilla"),
        ("tacos", "taco (noun): a tortilla"),
        ("scarfed", "scarf (verb): wrap in or adorn with a scarf"),
        ("bunny", "bunny (noun): a rabbit"),
        ("coke", "coke (noun): carbon fuel"),
        # Its first sense is a name.
        ("ate", "eat (verb): take in solid food"),
        ("wren", "wren (noun): any of several small active brown birds"),
        ("begin", "begin (verb)"),
        ("mars", "mar (verb)"),
        # Cutting an ending off gives a false base.
        ("dined", "dine (verb)"),
        ("dinned", "din (verb)"),
        ("hoped", "hope (verb)"),
        ("singed", "singe (verb)"),
        ("was", "be (verb)"),
        ("geese", "goose (noun): a large water bird"),
        ("westerner", "westerner (noun)"),
        ("lest", None),
        # A form may be a word of its own, or only seem to be.
        ("evening", "evening (noun)"),
        ("herring", "herring (noun)"),
        ("eyes", "eye (noun): the part of your body that you see with"),
        ("stumping", "stump (verb)"),
        # WordNet's counts are of adult prose.
        ("tiger", "tiger (noun): a big wild cat"),
        ("table", "table (noun): a piece of furniture"),
        ("fished", "fish (verb): catch"),
        ("donkey", "donkey (noun): an animal"),
        # WordNet's gloss is too hard, unkind or not a child's sense.
        ("dogs", "dog (noun): an animal that barks"),
        ("pig", "pig (noun): a farm animal"),
        ("toy", "toy (noun): something to play with"),
        ("are", "be (verb): exist"),
        ("bum", "bum (noun): the part of your body that you sit on"),
        ("mummy", "mummy (noun): a child's word for mother"),
        ("idiots", "idiot (noun): an unkind word"),
        ("kind", "kind (adj): friendly"),
        ("kinds", "kind (noun): a sort"),
        # WordNet lacks its part of speech.
        ("the", "the (article)"),
        ("his", "his (pronoun): belonging to him"),
        ("into", "into (preposition)"),
        ("and", "and (conjunction)"),
        ("ouch", "ouch (exclamation)"),
        # Variant forms and compounds.
        ("snuck", "sneak (verb)"),
        ("mown", "mow (verb)"),
        ("rainforests", "rainforest (noun): a forest"),
        ("treehouses", "treehouse (noun): a small house"),
        ("oolong", "oolong (noun)"),
        # A rare word must not displace the everyday one: "dryest" makes a comparison of it.
        ("dryer", "dryer (noun)"),
        # It is flagged, or its base is.
        ("prick", None),
        ("pricked", None),
        ("gipsies", None),
        # No fit sense is in use.
        ("screwing", None),
        ("broads", None),
    ],
)
def test_a_word_gets_its_everyday_meaning_or_none(word, start):
    definition = define(word)
    assert definition.startswith(start) if start else definition is None


def test_every_line_is_a_listed_word_and_a_short_definition(shipped, listed):
    assert [row[0] for row in rows(FILE)] == sorted(shipped.keys() & {row[0] for row in listed})
    parts = "noun|verb|adj|adv|article|pronoun|preposition|conjunction|exclamation"
    form = re.compile(rf"[a-z]+ \(({parts})\): [ -~]{{2,160}}(?<![ ;:,])")
    assert [each for each in shipped.values() if not form.fullmatch(each)] == []


def test_the_scan_finds_what_it_is_for():
    assert UNFIT.search("(ethnic slur) offensive term for a person of Mexican descent")
    assert UNFIT.search("masturbate while strangling oneself")
    assert UNFIT.search("street names for cocaine")


def test_no_definition_is_unfit_for_a_child(shipped):
    glosses = {definition.partition(": ")[2] for definition in shipped.values()}
    assert sorted(filter(UNFIT.search, glosses)) == []


def test_a_flagged_word_is_neither_defined_nor_used_in_a_definition(shipped, flagged):
    assert shipped.keys() & flagged == set()
    assert set(re.findall("[a-z]+", " ".join(shipped.values()).lower())) & flagged == set()


def test_the_best_known_short_words_are_all_defined(shipped, listed):
    words = {word for word, _, flag, known in listed if int(known) >= 8 and not flag}
    assert {word for word in words if len(word) <= 6} - shipped.keys() == set()


def test_the_manual_counts_the_written_glosses():
    written = re.findall(r"^[a-z]+ [a-z]+: ", (FOLDER / "senses.txt").read_text(), re.MULTILINE)
    assert f"The {len(written):,} glosses" in (FOLDER / "README.md").read_text(encoding="utf-8")


def test_the_manual_gives_the_true_coverage(shipped, listed):
    manual = (FOLDER / "README.md").read_text(encoding="utf-8")
    vocabs = ("common", "standard", "full")
    for rank, name in enumerate(vocabs, start=1):
        words = {word for word, vocab, _, _ in listed if vocab in vocabs[:rank]}
        count = len(words & shipped.keys())
        assert f"| `{name}` | {count:,} | {count / len(words):.1%} |" in manual


def test_the_look_up_agrees_with_the_whole_file(shipped, listed):
    firsts = {word[:2]: word for word in reversed(shipped)}
    lasts = {word[:2]: word for word in shipped}
    drawn = [row[0] for row in random.Random(1).sample(listed, 300)]
    for word in [*firsts.values(), *lasts.values(), *drawn]:
        assert define(word) == shipped.get(word), word


@pytest.mark.parametrize(
    "text", ["", "p", "pon", "ond", "Pond", "pond\t", "pond\nponder", "café", "7"]
)
def test_what_is_no_listed_word_has_no_definition(text):
    assert define(text) is None


def test_check_defines_a_word_whatever_wordnet_is_named(jabuka, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", "absent")
    assert "\npond (noun): a small lake\n" in jabuka("check", "ponds").out
    answer = json.loads(jabuka("check", "ponds", "--json").out)
    assert answer["definition"] == "pond (noun): a small lake"


@pytest.mark.parametrize("word", ["sex", "damn"])
def test_a_flagged_word_is_judged_but_not_defined(jabuka, word):
    answer = json.loads(jabuka("check", word, "--offensive", "--json").out)
    assert (answer["legal"], answer["definition"]) == (True, None)


@pytest.mark.parametrize("damage", ["missing", "empty", "cut short"])
def test_a_damaged_file_does_not_stop_a_ruling(jabuka, monkeypatch, tmp_path, damage):
    path = tmp_path / FILE.name
    if damage != "missing":
        path.write_bytes(FILE.read_bytes()[: 0 if damage == "empty" else 1000])
    monkeypatch.setattr(definitions, "bundled_path", lambda name: path)
    ran = jabuka("check", "about", "--json")
    assert (ran.status, json.loads(ran.out)["definition"]) == (0, None)


@pytest.mark.parametrize(
    ("argv", "opens"), [(["solve", "--beans", "p o nd"], False), (["check", "pond"], True)]
)
@pytest.mark.process
def test_only_a_command_that_defines_opens_the_file(argv, opens):
    program = (
        "import sys; from jabuka_solver import cli;"
        "sys.addaudithook(lambda event, args: event == 'open' and print(args[0], file=sys.stderr));"
        f"cli.main({argv})"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert (FILE.name in ran.stderr) == opens


@pytest.mark.process
def test_missing_wordnet_is_an_error_that_gives_the_cure(copy):
    result = in_a_process(copy / "rebuild_definitions.py", "--wordnet", copy / "absent")
    assert result.returncode == 2
    assert "apt-get install wordnet-base" in result.stderr


@needs_wordnet
def test_a_rebuild_gives_the_committed_bytes(script, copy):
    (copy / FILE.name).unlink()
    assert run_in(copy, script).returncode == 0
    assert (copy / FILE.name).read_bytes() == FILE.read_bytes()


@needs_wordnet
def test_check_names_a_difference_and_writes_nothing(script, copy):
    with (copy / "senses.txt").open("a") as file:
        file.write("pond none\n")
    result = run_in(copy, script, "--check")
    assert result.returncode == 1
    assert "2 word(s), starting with pond, ponds" in result.stderr
    assert (copy / FILE.name).read_bytes() == FILE.read_bytes()


@needs_wordnet
def test_other_glosses_than_wordnets_are_refused(script, copy):
    for pattern in ("cntlist.rev", "index.*", "data.*", "*.exc"):
        for path in WORDNET.glob(pattern):
            shutil.copy(path, copy)
    nouns = copy / "data.noun"
    nouns.write_bytes(nouns.read_bytes().replace(b"a small lake", b"a large lake"))
    result = run_in(copy, script, "--wordnet", copy)
    assert result.returncode == 2
    assert "not Debian's WordNet 3.0" in result.stderr


@needs_wordnet
def test_each_faulty_correction_is_refused_with_its_place(script, copy):
    faults = {
        "taco noun 1": "unfit for a child",
        "pond noun: a lewd lake": "unfit for a child",
        "pond noun: " + "very " * 40: "no short gloss",
        "wren noun 1": "not a lower-case sense",
        "pond noun 9": "not a lower-case sense",
        "zzyzx none": "no effect",
        "damn none": "no effect",
        "tiger noun 1": "repeats",
        "tiger none": "contradicts",
        "ponds = pond adv": "names a base",
        "she pronoun 1": "none of the forms",
        "pond lake": "none of the forms",
    }
    (copy / "senses.txt").write_text("\n".join(["tiger noun 2", *faults]))
    result = run_in(copy, script)
    assert result.returncode == 2
    for line, reason in enumerate(faults.values(), start=2):
        assert re.search(rf"senses.txt:{line}: .*{reason}", result.stderr)
    assert (copy / FILE.name).read_bytes() == FILE.read_bytes()
