"""Plain words for the page, where a child may read them: no brackets, and no command's options."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ...errors import JabukaError, counted
from ...hints.reach import ANY, Reach
from ...reasons import Wording, in_words, marked, show_fact
from ...rules.beans import BLANK
from ...rules.notation import LaidWord
from ...rules.play import Play
from ...rules.twists import own_blanks


def _as_it_reads(value: Any, form: str) -> str:
    return value.word if isinstance(value, LaidWord) else show_fact(value, form)


in_plain_words = Wording(
    {
        **in_words.sentences,
        "no_such_face": 'no bean of this set shows "{face}".',
        "foreign_sign": in_words.sentences["not_a_letter"],
        "typing_a_laid_blank": "A blank needs its letter, as in pon(d).",
        "offensive": "{word} is not allowed, since it may offend.",
        "too_rare": "{word} is not among the words that this page counts.",
        "threat": "They could take it as {take}.",
        "threat_with_blanks": "They could take it as {take}, if they spend {blanks:blank}.",
        "one_bean": "Safe for now, but {beans:faces} would let them take it as {take}.",
        "one_bean_unknown": "Safe for now, but {beans:faces} would let them take it.",
        "never_taken": "Very hard for them to take, whatever is flipped.",
        "never_taken_for_its_bean": "With {beans:faces} in it, it is very hard for them to take.",
        "out_of_reach": "The word {word} is safe for now.",
    },
    _as_it_reads,
)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '!', '?')) else '.'}"


def plain_error(error: JabukaError) -> str:
    return sentence(" ".join((in_plain_words(error.why) or str(error)).split()))


def listed(items: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def flipped(faces: Sequence[str]) -> str:
    return f"Flipped {listed(list(map(marked, faces)))}."


def named(name: str) -> str:
    """A side's name inside a sentence."""
    return "you" if name == "You" else name


def what_to_do(play: Play, owner: str | None) -> str:
    """Such as "Take cat from Ann"."""
    if play.source is None:
        doubles = [face for face in play.added if len(face) == 2]
        noun = "double" if len(doubles) == 1 else "doubles"
        return f"Make it with the {noun} {listed(doubles)}" if doubles else "Make it from the pool"
    if play.action == "extend":
        return f"Extend {play.source.word}"
    return f"Take {play.source.word}" + (f" from {named(owner)}" if owner else "")


def how_to_play(play: Play, owner: str | None) -> str:
    """Such as "Take dot from Ann, add s, turn d to p."."""
    steps = [what_to_do(play, owner)]
    if play.source and (added := [face for face in play.added if face != BLANK]):
        steps.append(f"add {listed(added)}")
    if letters := [play.laid.faces[place] for place in own_blanks(play.laid, play.source)]:
        steps.append(f"use {'a blank' if len(letters) == 1 else 'blanks'} for {listed(letters)}")
    if twists := Counter(play.twists):
        turns = [f"{old} to {new}" + f" {n} times" * (n > 1) for (old, new), n in twists.items()]
        steps.append(f"twist {listed(turns)}".replace(" 2 times", " twice"))
    return sentence(", ".join(steps))


def clues(play: Play) -> list[str]:
    """The two steps of a gentle hint, before its answer."""
    first = {
        "make": "There is a word to make.",
        "take": "There is a word to take.",
        "extend": "A word of yours can grow.",
    }
    if play.source:
        second = f"Look at {marked(play.source.word)}."
        if play.added:
            second += f" Add {counted(len(play.added), 'bean')}."
    else:
        second = f"It has {len(play.word)} letters, and begins with {play.word[0]}."
    if play.twists:
        second += " You will need to twist."
    if play.blanks:
        second += " You will need a blank."
    return [first[play.action], second]


def reach_in_words(reach: Reach) -> str:
    if reach.add >= ANY:
        return "every play"
    words = "common words" if reach.vocab == "common" else "common and less common words"
    if reach.familiarity:
        words = "words that most 8-year-olds know"
    text = f"{words}, made with up to {reach.make_letters} letters. A play on a word adds up to "
    text += f"{counted(reach.add, 'bean')}, and twists up to {reach.twists}"
    if reach.rearranged_letters < ANY:
        text += f". A word that is rearranged has up to {reach.rearranged_letters} letters"
    return text


def what_happened(name: str, action: str, new: str, old: str | None, owner: str | None) -> str:
    if old is None:
        return f"{name} made {new}."
    if action == "extend":
        return f"{name} extended {old} to {new}."
    return f"{name} took {old} from {named(owner or '')}, and made {new}."


def who_won(names: Sequence[str]) -> str:
    if len(names) > 1:
        return f"It is a tie between {listed([named(name) for name in names])}."
    return "You win!" if names[0] == "You" else f"{names[0]} wins!"


def waiting(face_down: int) -> str:
    return "Wait for a flip." if face_down else "Call no word."
