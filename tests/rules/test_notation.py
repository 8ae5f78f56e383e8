import pickle
import random
from collections import Counter
from types import MappingProxyType

import brute
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jabuka_solver import (
    JabukaError,
    LaidWord,
    LimitError,
    NotationError,
    Pool,
    Position,
    Solver,
    limits,
)
from jabuka_solver.rules.bean_files import load_bean_set
from jabuka_solver.rules.beans import BeanSet, Kind


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("a o nd r m", "a o nd r m"),
        ("A,O, ND", "a o nd"),
        ("stare", "s t a r e"),
        ("and", "a n d"),
        ("sa[nd]?", "s a nd ?"),
        ("_ a ?", "a ? ?"),
        ("[pu]", "pu"),
        ("", ""),
        (",a,,\to\u00a0nd,", "a o nd"),
        ("“a o” ‘nd’", "a o nd"),
        ("nd/pu m/e/w", "nd m"),
        ("a×2 b/g*2", "a a b b"),
        ("\ufeffa\u200b é", "a e"),
    ],
)
def test_a_pool_is_read_as_people_type_it(typed, read):
    assert str(Pool.parse(typed)) == read


@pytest.mark.parametrize("typed", ["[po]n(d)", "po-n-_d", "PO-N-(D)", "[po]n_d"])
def test_a_laid_word_is_printed_in_brackets(typed):
    assert str(LaidWord.parse(typed)) == "[po]n(d)"


@pytest.mark.parametrize(
    ("parse", "typed", "cause"),
    [
        (Pool.parse, "a th", 'type "t h".\nThe doubles are nd/pu'),
        (Pool.parse, "a 3", '"3", which is on no bean'),
        (Pool.parse, "sa[nd", "never closed"),
        (Pool.parse, "sand]", "never opened"),
        (Pool.parse, "s[and]", "two letters"),
        (Pool.parse, "a(b)", "no letter"),
        (Pool.parse, "d/b", "faces are d/p"),
        (Pool.parse, "a\x1b[2J", r'"\x1b"'),
        (LaidWord.parse, "[th]e", "not a double bean"),
        (LaidWord.parse, "th-e", 'type "t-h"'),
        (LaidWord.parse, "pon(d", "never closed"),
        (LaidWord.parse, "pon?", "needs its letter"),
        (LaidWord.parse, "po(nd)", "needs its letter"),
        (LaidWord.parse, "p--ot", "stray hyphen"),
        (LaidWord.parse, "can't", "on no bean"),
        (Pool, "s a nd", "Pool.parse"),
        (LaidWord, "po[nd]", "LaidWord.parse"),
        (LaidWord.parse, "at", "three letters"),
    ],
)
def test_a_mistake_is_named(parse, typed, cause):
    with pytest.raises(NotationError) as error:
        parse(typed)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("parse", "within", "past"),
    [
        (Pool.parse, "a " * 1000, "a " * 1001),
        (Pool.parse, "?" * 8, "?" * 9),
        (LaidWord.parse, "a" * 64, "a" * 65),
        (LaidWord.parse, "nda" * 8, "nda" * 9),
        (LaidWord.parse, "do" * 6, "do" * 32),
    ],
)
def test_limits_are_exact(parse, within, past):
    parse(within)
    with pytest.raises(LimitError, match="limit"):
        parse(past)


@pytest.mark.parametrize("seed", range(30))
def test_what_is_printed_parses_back(seed):
    rng, beans = random.Random(seed), brute.SETS[seed % 3]
    words = brute.random_words(rng, 20)
    bean_set = load_bean_set(beans.option)
    text = brute.random_laid(rng, words, beans, 0.3)
    laid = LaidWord.parse(text, bean_set)
    assert (str(laid), laid.faces) == (text, brute.Laid(text).faces)
    pool = Pool(brute.random_pool(rng, words, beans), rng.randint(0, 8))
    for value in (laid, pool):
        assert type(value).parse(str(value), bean_set) == value
        assert eval(repr(value)) == value == pickle.loads(pickle.dumps(value))
    for word in words:
        assert sorted(bean_set.ways(word)) == sorted(brute.ways(word, beans))
        assert bean_set.count_ways(word) == len(brute.ways(word, beans))


@given(st.text() | st.text("andpo[]()_?-/, \x00é"))
def test_any_text_is_read_or_refused_with_our_own_error(text):
    for value_type in (Pool, LaidWord):
        try:
            value = value_type.parse(text)
        except JabukaError as error:
            assert str(error).replace("\n", "").isprintable()
        else:
            assert value_type.parse(str(value)) == value


@pytest.mark.parametrize("mark", [".", "*", "-", "–", "…", "□", "0", "#", "+", "!", "[]", "[?]"])
def test_another_mark_for_a_blank_is_told_how_to_type_one(mark):
    for pool in (f"f i z {mark}", f"fiz{mark}"):
        with pytest.raises(NotationError, match=r"type \? or _"):
            Pool.parse(pool)
    for laid in (f"fiz{mark}", f"f-i-z-{mark}"):
        with pytest.raises(NotationError, match=r"pon\(d\) or p-o-n-_d"):
            LaidWord.parse(laid)


@pytest.mark.parametrize("mapping", [Counter, dict, MappingProxyType])
def test_a_mapping_of_counts_is_a_pool(mapping):
    solver = Solver(["pep", "pepper", "per", "pest", "peppers"], engine="plain")
    counts = mapping({"p": 3, "e": 2, "r": 1, "s": 0})
    assert list(solver.makeable(counts)) == ["pep", "per", "pepper"]
    assert Pool(counts) == Pool.parse("p p p e e r")
    assert solver.check("pepper", counts).legal
    assert next(solver.batch([counts], count=True))["total"] == len(solver.solve(counts)) == 3
    assert Position.parse(mapping({"ND": 2, "?": 2})) == Position.parse("nd nd ? ?")


def test_a_mapping_without_counts_is_its_keys():
    assert Position.parse(dict.fromkeys("pepper")).pool == ("p", "e", "r")


@pytest.mark.parametrize("count", [-1, 1.5, "2", None, 1001, 10**20])
def test_a_count_that_no_pool_can_have_is_refused(count):
    with pytest.raises(JabukaError, match=r'count of "p"|limit'):
        Position.parse({"a": 1, "p": count})


def test_a_counter_of_laid_words_is_honoured_too():
    assert Position.parse(theirs=Counter(cat=2, dog=0)).scores == [0, 6]
    rows = Solver(["cat", "dog"], engine="plain").stealable(Counter(cat=10**6, dog=0))
    assert [row["word"] for row in rows] == ["cat"]


def test_a_mapping_to_true_has_each_bean_once(toy):
    assert list(toy.makeable(dict.fromkeys("dot", True))) == list(toy.makeable("d o t"))


@given(st.text("adnopuqzD?é ", max_size=16), st.sampled_from(["standard", "printed"]))
def test_a_plain_word_is_read_as_the_full_parser_reads_it(text, bean_set):
    def read(typed):
        try:
            return LaidWord.parse(typed, bean_set)
        except JabukaError as error:
            return type(error)

    assert read(text) == read(f" {text}")  # The space sends it the long way round.


def test_a_word_that_skips_the_parser_has_few_enough_ways():
    every_pair = BeanSet("pairs", [Kind(("a",), 9), Kind(("aa",), 9)], 0, estimated=False)
    assert len(LaidWord.parse("a" * 12, every_pair)) == 12
    assert every_pair.count_ways("a" * 12) <= limits.WORD_WAYS
    with pytest.raises(LimitError, match="ways to lay it"):
        LaidWord.parse("a" * 13, every_pair)
