"""A table in the page's address. docs/reference/web.md has the keys, which stay as they are."""

from ...errors import OptionError, quoted
from ...game.log import Event
from ...game.real_game import RealGame, told_apart
from ...rules.beans import BeanSet
from ...rules.house import SWITCHES, HouseRules, read_house_rules
from ...rules.notation import LaidWord, Pool, read_blanks
from ...rules.position import Position, TableWord
from ..listing import Json

USUAL_NAMES = ("You", "Opponent")

_PAST = "."  # joins a word to its past spellings. An address needs no escape for it.


def link_to(game: RealGame, rules: HouseRules) -> list[tuple[str, str | int]]:
    """The keys and values of an address. It ends in a digit, which no messenger cuts off."""
    position = game.position
    link: list[tuple[str, str | int]] = [("beans", " ".join(position.pool))]
    for side, name in enumerate(position.names):
        own = [word for word in position.words if word.owner == side]
        words = " ".join(_PAST.join([str(word.laid), *word.past]) for word in own)
        link += [("side", name), ("words", words), ("blanks", position.blanks[side])]
    link += [(name, int(value)) for name, value in rules._asdict().items() if value]
    link += [("over", 1)] * bool(game.ending)
    return [*link, ("face_down", position.face_down)]


class Link:
    """What an address holds. A key has one value, or a list of them."""

    def __init__(self, link: Json) -> None:
        self._values = {
            key: list(map(str, value if isinstance(value, list) else [value]))
            for key, value in link.items()
        }

    def rules(self, usual: HouseRules) -> HouseRules:
        """A table that names its sides has all its rules in the address."""
        rules = (HouseRules() if "side" in self._values else usual)._asdict()
        for key in ("min_length", *SWITCHES):
            if (value := self._number(key)) is not None:
                rules[key] = value
        return read_house_rules(**rules)

    def game(self, bean_set: BeanSet) -> RealGame:
        start = self._named(bean_set) if "side" in self._values else self._typed(bean_set)
        game = RealGame(bean_set, start)
        if self._number("over"):
            game.record(Event(None, "end"))
        return game

    def _typed(self, bean_set: BeanSet) -> Position:
        """A table for two, as it is typed for `solve`."""
        position = Position.parse(
            self._text("beans"),
            theirs=self._text("theirs"),
            mine=self._text("mine"),
            their_blanks=self._number("their_blanks"),
            face_down=self._number("face_down"),
            bean_set=bean_set,
        )
        return position._replace(names=USUAL_NAMES)

    def _named(self, bean_set: BeanSet) -> Position:
        names, words, blanks = (self._values.get(key, []) for key in ("side", "words", "blanks"))
        face_down, pool = self._number("face_down"), Pool.parse(self._text("beans"), bean_set)
        if face_down is None or not len(names) == len(words) == len(blanks):
            raise OptionError("that link is cut short. Ask for it again, and copy all of it.")
        if pool.blanks or self._text("theirs") or self._text("mine"):
            raise OptionError("that link has words or blanks that belong to none of its sides.")
        laid = [
            TableWord(LaidWord.parse(word, bean_set), side, tuple(past))
            for side, text in enumerate(words)
            for word, *past in (each.split(_PAST) for each in text.split())
        ]
        held = tuple(read_blanks("blanks", _number("blanks", text)) for text in blanks)
        return Position(told_apart(names), pool.faces, tuple(laid), held, face_down)

    def _text(self, key: str) -> str:
        return " ".join(self._values.get(key, []))

    def _number(self, key: str) -> int | None:
        return _number(key, text) if (text := self._text(key).strip()) else None


def _number(key: str, text: str) -> int:
    text = text.rstrip(").,!")  # A link may end a sentence.
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise OptionError(f"the link's {key} must be a whole number, not {quoted(text)}.")
    return int(text)
