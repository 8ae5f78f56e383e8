import gzip
import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import TOY

from jabuka_solver import JabukaError, Solver
from jabuka_solver.index.plain import members
from jabuka_solver.solver import engine_of


def test_results_behave_as_sequences(toy):
    for results in (toy.makeable("pondsat?"), toy.solve("pondsat?", theirs="dot", mine="sad")):
        whole = list(results)
        assert len(whole) == len(results) > 15
        assert [results[i] for i in range(-len(whole), len(whole))] == whole * 2
        for part in (slice(3, 9), slice(None, None, -2), slice(50, 10**9), slice(9, 3)):
            assert results[part] == whole[part]
        assert whole[7] in results and results.index(whole[7]) == 7
        with pytest.raises(IndexError):
            results[len(whole)]


def test_membership_is_of_the_makeable_words_only(toy):
    words = toy.makeable("s a nd")
    assert "SAND" in words
    assert not any(other in words for other in ("sad", "xyz", "", "\udc80", 3))
    assert not toy.makeable("")


def test_a_result_is_untouched_by_later_questions(toy):
    words, plays = toy.makeable("s a nd"), toy.solve("s a nd")
    toy.solve("random?", theirs="dot"), toy.makeable("random?")
    assert list(words) == ["and", "sand"] == [play.word for play in reversed(plays)]


def test_a_laid_word_given_twice_is_solved_once(toy):
    assert toy.solve("s", theirs=["po[nd]", "P-O-ND"]) == toy.solve("s", theirs="po[nd]")


def test_one_solver_serves_several_threads(engine):
    solver = Solver(engine=engine)
    pools = ["stare?", "random nd po", "quizzical", "abcdefghijklmno"] * 8

    def answer(pool):
        return list(solver.makeable(pool)), solver.solve(pool, theirs="cat")[:30]

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(answer, pools)) == list(map(answer, pools))


def test_a_smaller_vocabulary_comes_first_among_equal_plays():
    plays = Solver(vocab="full").solve("stare")
    order = [(-p.swing, ["common", "standard", "full"].index(p.vocab), p.word) for p in plays]
    assert order == sorted(order)
    assert len({play.vocab for play in plays}) == 3


def test_hints_use_the_standard_words_and_the_judge_knows_them_all():
    assert "doorman" in Solver().makeable("doorman")
    assert "dorp" not in Solver().makeable("dorp")
    assert Solver().check("dorp").legal
    assert "--vocab full" in Solver(vocab="standard").check("dorp").reason


def test_offensive_words_come_only_when_asked_for():
    assert "shit" not in Solver(vocab="full").makeable("this")
    assert "--offensive" in Solver().check("shit").reason
    assert "shit" in Solver(offensive=True).makeable("this")


@pytest.mark.parametrize("offensive", [False, True])
@pytest.mark.parametrize("vocab", ["common", "standard", "full"])
def test_a_stored_mask_has_the_words_whose_tags_are_let_in(vocab, offensive):
    vocabulary = engine_of(Solver(offensive=offensive, engine="plain")).vocabulary(vocab)
    assert sorted(vocabulary.lexicon.words(members(vocabulary.mask))) == vocabulary.words()


def test_a_ban_beats_an_addition_and_own_words_are_common():
    solver = Solver(TOY, vocab="common", allow=["Dan", "nad"], deny=["nad", "and"])
    assert [(play.word, play.vocab) for play in solver.solve("a n d")] == [
        ("dan", "common"),
        ("pan", "common"),
    ]
    assert "banned" in solver.check("and").reason


def test_the_index_follows_the_list_and_the_bean_set(tmp_path, capsys):
    path = tmp_path / "words.txt.gz"
    path.write_bytes(gzip.compress(b"cat\n"))
    assert list(Solver(path).makeable("n a t")) == ["cat"]
    assert "Building the index" in capsys.readouterr().err
    Solver(path)
    assert capsys.readouterr().err == ""
    assert list(Solver(path, bean_set="printed").makeable("n a t")) == []
    path.write_bytes(gzip.compress(b"ant\n"))
    assert list(Solver(path).makeable("n a t")) == ["ant"]


def test_the_checksum_is_that_of_the_sorted_words():
    digest = hashlib.sha256(b"ant\nbear\ncat\n").hexdigest()
    identity = Solver(["cat", "BEAR", "ant", "cat", "no"]).word_list
    assert (identity["count"], identity["sha256"]) == (3, digest)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Solver(vocab="huge"),
        lambda: Solver(engine="c"),
        lambda: Solver(min_length=2),
        lambda: Solver(words=[]),
        lambda: Solver(words=[1]),
        lambda: Solver(words=7),
        lambda: Solver(words="no-such-file"),
        lambda: Solver(bean_set="no-such-set"),
        lambda: Solver(TOY).makeable("th"),
        lambda: Solver(TOY).risk("pond"),
        lambda: Solver(TOY).safest(["pond"]),
        lambda: Solver(TOY).graph("pnod", reverse=True),
        lambda: Solver(TOY).makeable(None),
        lambda: Solver(TOY).makeable("a", blanks=-1),
        lambda: Solver(TOY).solve("a", action="steal"),
        lambda: Solver(TOY).solve("a", add=1.5),
        lambda: Solver(TOY).solve(
            theirs=[f"a{a}{b}" for a in "abcdefghij" for b in "abcdefghijklmnpqrstuv"]
        ),
        lambda: Solver(TOY).check("cat", take="dot", extend="dot"),
    ],
)
def test_bad_input_raises_our_error_at_the_call(call):
    with pytest.raises(JabukaError):
        call()
