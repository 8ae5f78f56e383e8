"""A reason is a code with facts, and each audience has a sentence for it."""

import ast
from pathlib import Path
from string import Formatter

import pytest

import jabuka_solver
from jabuka_solver import LaidWord
from jabuka_solver.answers.views.wording import flipped, in_plain_words
from jabuka_solver.reasons import because, in_words

PACKAGE = Path(jabuka_solver.__file__).parent


def calls():
    """The codes and the names of the facts in each call of `because` that spells them out."""
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "because":
                choices = [node.args[0]]
                if isinstance(node.args[0], ast.IfExp):
                    choices = [node.args[0].body, node.args[0].orelse]
                facts = {keyword.arg for keyword in node.keywords}
                yield from ((c.value, facts) for c in choices if isinstance(c, ast.Constant))


def fields(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@pytest.mark.parametrize("wording", [in_words, in_plain_words], ids=["terminal", "page"])
def test_every_reason_has_a_sentence_that_asks_only_for_its_facts(wording):
    given = list(calls())
    assert len(given) > 50
    for code, facts in given:
        assert None in facts or fields(wording.sentences[code]) <= facts, code


def test_the_page_words_the_same_codes_and_names_no_option():
    assert in_plain_words.sentences.keys() == in_words.sentences.keys()
    assert not any("--" in sentence for sentence in in_plain_words.sentences.values())
    assert not any("reach" in sentence for sentence in in_plain_words.sentences.values())


def test_a_laid_word_has_its_brackets_only_in_the_terminal():
    why = [because("threat_with_blanks", take=LaidWord.parse("[po]n(d)"), blanks=1)]
    assert in_words(why) == 'They can take it as "[po]n(d)", with 1 blank.'
    assert in_plain_words(why) == 'They could take it as "pond", if they spend 1 blank.'


def test_beans_are_named_as_they_are_spoken():
    why = [because("several_beans", beans=("s", "t", "o", "o", "nd", "?"), take="stands")]
    assert 'such as an s, a t, 2 o beans, the double "nd" and a blank for "stands"' in in_words(why)


@pytest.mark.parametrize(
    ("margin", "said"), [(2, "2 beans ahead"), (0, "level"), (-1, "1 bean behind")]
)
def test_a_lead_is_never_a_negative_number(margin, said):
    why = [because("before_final_flip", margin=margin)]
    assert in_words(why) == f"It leaves you {said} for the final flip."


@pytest.mark.parametrize("wording", [in_words, in_plain_words], ids=["terminal", "page"])
def test_a_played_word_is_marked_once_and_waiting_is_not(wording):
    why = [because("can_wait", best="everyone"), because("good_too", answer=None)]
    assert wording(why) == (
        'You can still play it after "everyone". That is a good move too. Our answer was to wait.'
    )
    assert wording([because("unlisted", word="zzz")]) == '"zzz" is not in the word list.'


def test_flipped_beans_are_told_apart_from_the_sentence():
    assert flipped(["r", "or", "ng", "s"]) == 'Flipped "r", "or", "ng" and "s".'
