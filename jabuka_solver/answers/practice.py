"""A practice game on the page: a person against one robot, which waits for them."""

import secrets
from functools import cached_property

from ..advice.advisor import Question
from ..game.match import YOU, Agreed, GaveTieWord, Match, News, Played
from ..game.notes import set_mode
from ..game.referee import Game
from ..game.robots import to_robot
from ..hints.reach import REACHES, USUAL_REACH
from ..review.history import history_of
from ..review.reviewing import review
from ..rules.play import Play
from ..solver import Solver, engine_of
from .listing import Json
from .page import position_hints
from .tiles import play_tiles, tile, tiled_word

_ROBOT = 1  # its side
_WHO = {YOU: "You", _ROBOT: "The robot"}
_DID = {"make": "made", "take": "took", "extend": "extended"}


class Practice:
    def __init__(self, solver: Solver, robot: str, seed: int | None) -> None:
        self.id = secrets.token_hex(12)
        self._engine = engine_of(solver)
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        self._game = Game(solver, 2, names=["you", robot], seed=seed)
        set_mode(self._game, race=False)
        self._match = Match(self._game, {_ROBOT: to_robot(robot)})
        self._news = ["The beans are spilled."]

    def move(self, word: str | None) -> None:
        """Your word, or None to agree to a flip, and then the robot's go."""
        news = list(self._match.move(YOU, word))
        self._news = list(filter(None, map(_sentence, news)))
        agreed = any(isinstance(each, Agreed) for each in news)
        if word is None and not agreed and self._game.phase == "playing":
            self._news.append("It was not ready to agree, so ask again.")

    def hints(self) -> Json:
        return position_hints(self._engine, self._game.position, YOU)

    def state(self) -> Json:
        game, position, bean_set = self._game, self._game.position, self._engine.bean_set

        def side_state(side: int) -> Json:
            return {
                "name": position.names[side],
                "score": position.scores[side],
                "blanks": position.blanks[side],
                "words": [tiled_word(laid, bean_set) for laid in position.words_of(side)],
            }

        def card(play: Play) -> Json:
            tiles = play_tiles(play.laid, play.source, play.pool, bean_set)
            return play.to_dict() | {"tiles": tiles}

        return {
            "id": self.id,
            "seed": game.seed,
            "phase": game.phase,
            "ending": game.ending,
            "winners": game.winners,
            "face_down": position.face_down,
            "pool": [tile(face, bean_set) for face in game.tie_beans.get(YOU, position.pool)],
            "sides": [side_state(YOU), side_state(_ROBOT)],
            "news": self._news,
            "review": list(map(card, self._missed)) if game.phase == "over" else [],
        }

    @cached_property
    def _missed(self) -> list[Play]:
        """The better plays of the moments that decided a finished game."""
        history, reach = history_of(self._engine, self._game), REACHES[USUAL_REACH]
        deciding = review(self._engine, history, YOU, Question(reach, reach)).deciding
        return [moment.best for moment in deciding if moment.best]


def _sentence(news: News) -> str | None:
    match news:
        case Played(side, verdict):
            source = f"{verdict.source} into " if verdict.source else ""
            return f"{_WHO[side]} {_DID[verdict.action or '']} {source}{verdict.laid}."
        case GaveTieWord(side, laid):
            return f"{_WHO[side]} called {laid or 'no word'}."
        case Agreed(turned):
            return f"Turned up: {' '.join(turned)}." if turned else None
