import pickle
import random

import brute
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jabuka_solver import JabukaError, LaidWord, LimitError, NotationError, Pool
from jabuka_solver.rules.bean_files import load_bean_set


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
