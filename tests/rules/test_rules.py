"""Each rule and ruling of the three plays, on a list small enough to check by eye."""

import pytest
from conftest import TOY

from jabuka_solver import Solver


def laid(plays):
    return [str(play.laid) for play in plays]


def test_plays_come_by_swing_and_then_alphabetically(toy):
    expected = ["ra[nd]om", "roam", "arm", "jam", "mar", "oar", "ram", "wa[nd]", "a[nd]"]
    assert laid(toy.solve("a o nd r m")) == expected


def test_a_double_bean_is_never_split(toy):
    assert list(toy.makeable("s a nd")) == ["and", "sand"]


def test_letters_count_towards_the_shortest_word_and_not_beans(toy):
    assert laid(toy.solve("nd t")) == ["[pu]t"]


def test_each_bean_is_used_once(toy):
    assert list(toy.makeable("n u")) == []
    assert list(toy.makeable("n u c")) == ["nun"]


def test_doubles_with_the_same_letters_are_different_beans(toy):
    assert laid(toy.solve("ob d j")) == ["[go]d", "j[ob]"]
    assert laid(toy.solve("og d j")) == ["d[og]"]


def test_a_blank_is_one_letter_and_never_a_double(toy):
    assert list(toy.makeable("s a ?")) == ["sad", "sap", "spa"]
    assert laid(toy.solve("f i z ?")) == ["fiz(z)"]


def test_more_beans_beat_fewer_and_no_blank_beats_more_beans(toy):
    assert "pond" in laid(toy.solve("p o n d od nd"))
    assert "[po]nd" in laid(toy.solve("po n d ? o"))


def test_a_take_may_only_twist_and_rearrange(toy):
    pot, top = toy.solve(theirs="dot")
    assert (pot.word, pot.added, pot.twists, pot.swing) == ("pot", (), (("d", "p"),), 6)
    assert top.word == "top"


def test_a_take_must_use_the_double(toy):
    assert laid(toy.solve("s u", theirs="[po]nd")) == ["[po]nds", "[po]und"]


def test_a_blank_in_a_taken_word_may_change_but_must_be_used(toy):
    assert laid(toy.solve(theirs="sa(t)")) == ["sa(d)", "sa(p)", "s(p)a"]
    assert laid(toy.solve("s t", theirs="po(t)", action="take")[:1]) == ["do(t)s"]
    assert "po[nd]" not in laid(toy.solve("nd", theirs="po(t)"))


def test_an_extension_keeps_faces_and_order(toy):
    plays = toy.solve("s n l", mine="sad dot pot")
    assert [(str(play.source), play.word, play.swing) for play in plays] == [
        ("dot", "dots", 1),
        ("pot", "plot", 1),
        ("sad", "sand", 1),
        ("pot", "spot", 1),
    ]


def test_nothing_goes_inside_a_double(toy):
    assert laid(toy.solve("l s u", mine="[po]t po[nd]")) == ["po[nd]s", "pou[nd]", "s[po]t"]


def test_an_extension_keeps_a_blanks_letter(toy):
    assert laid(toy.solve("s n", mine="po(t)")) == ["spo(t)"]


def test_house_rules(engine):
    ends_only = Solver(TOY, engine=engine, ends_only=True)
    assert laid(ends_only.solve("s n l", mine="sad pot")) == ["spot"]
    no_plurals = Solver(TOY, engine=engine, no_plurals=True)
    assert laid(no_plurals.solve("s", theirs="dot", mine="dot")) == [
        *("spot", "stop", "pot", "top", "dots")
    ]
    assert list(Solver(TOY, engine=engine, min_length=5).makeable("a o nd r m")) == ["random"]


def test_the_printed_set_twists_less(engine):
    assert "cat" in Solver(TOY, engine=engine).makeable("n a x")
    assert "cat" not in Solver(TOY, engine=engine, bean_set="printed").makeable("n a x")


def test_hints_never_depend_on_the_estimated_counts(engine):
    assert list(Solver(["zzz"], engine=engine).makeable("z z z")) == ["zzz"]


@pytest.mark.parametrize(
    ("word", "beans", "old", "code", "named"),
    [
        ("at", "a t", {}, "too_short", "3 letters"),
        ("dop", "d o p", {}, "not_in_list", '"dop"'),
        ("sand", "s a n", {}, "bean_missing", "d/p"),
        ("sand", "s ? ?", {}, "bean_missing", "2 blanks"),
        ("sa[nd]", "s a ? ?", {}, "bean_missing", "never a double"),
        ("san(d)", "s a n", {}, "blank_missing", "you hold 0"),
        ("dot", "s", {"take": "dot"}, "same_word", '"dot"'),
        ("pod", "", {"take": "pond"}, "bean_left_over", "n/c/u"),
        ("pod", "d", {"take": "po[nd]"}, "bean_left_over", "nd/pu"),
        ("pod", "", {"take": "po(n)d"}, "bean_left_over", "blank"),
        ("pound", "", {"take": "po[nd]"}, "bean_missing", "u/c/n"),
        ("spot", "s", {"extend": "dot"}, "twist_in_own_word", "d/p"),
        ("stop", "s", {"extend": "pot"}, "rearranged_own_word", "order"),
        ("plot", "l", {"extend": "[po]t"}, "double_split", "[po]"),
        ("pond", "d", {"extend": "po(t)"}, "blank_changed", "letter"),
        ("s(p)ot", "s ?", {"extend": "po(t)"}, "blank_changed", "places"),
        ("pon(d)s", "s ?", {"extend": "pond"}, "bean_left_over", "replace"),
        ("po[nd]s", "s nd", {"extend": "pond"}, "bean_left_over", "n/c/u, d/p"),
        ("cat", "", {"extend": "cat(s)"}, "bean_left_over", "blank"),
        ("sad", "s a nd", {}, "bean_missing", "never split"),
        ("plot", "l", {"take": "[po]t"}, "bean_left_over", "never split"),
        ("sand", "s n d", {"extend": "cat"}, "bean_left_over", "t/x"),
    ],
)
def test_an_illegal_play_gets_its_exact_reason(word, beans, old, code, named):
    verdict = Solver(TOY).check(word, beans, **old)
    assert (verdict.legal, verdict.reason_code) == (False, code)
    assert named in verdict.reason


def test_the_judge_names_a_house_rule():
    strict = Solver(TOY, ends_only=True, no_plurals=True)
    assert strict.check("sand", "n", extend="sad").reason_code == "not_at_ends"
    assert strict.check("dots", "s", take="dot").reason_code == "plural"


def test_the_judge_finds_a_way_for_a_plain_word_and_holds_a_spelled_one_to_its_beans():
    solver = Solver(TOY)
    assert str(solver.check("ponds", "s", take="po[nd]").laid) == "po[nd]s"
    assert not solver.check("[po]nds", "s", take="po[nd]")
    assert not solver.check("s-a-n-d", "s a nd")
