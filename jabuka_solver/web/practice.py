"""Games against a robot, held in memory. The robot waits, as in the terminal's relaxed mode."""

import secrets
import threading
from collections import OrderedDict

from ..answers import tiles as drawn
from ..answers.tiles import Json
from ..game import ROBOTS, Game
from ..game.review import missed_plays
from ..game.simulation import agree_all, give_tie_word, next_play, within_vocab
from ..rules.play import Play
from ..solver import Solver

MOST_GAMES = 100
YOU, ROBOT = 0, 1


class Practice:
    def __init__(self, solver: Solver, robot: str, seed: int | None) -> None:
        self.id, self.lock = secrets.token_hex(12), threading.Lock()
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        self.game = Game(solver, 2, names=["you", robot], seed=seed)
        self._robot = within_vocab(solver, ROBOTS[robot])
        self._news = ["The beans are spilled."]

    def move(self, word: str | None) -> None:
        """Your word, or None to agree to a flip, and then the robot's go."""
        game, told = self.game, len(self.game.events)
        turned: tuple[str, ...] = ()
        if game.phase == "tie_break":
            game.tie_word(YOU, word)
        else:
            game._require(YOU, "playing")
            if word is not None:
                game.call(YOU, word)
            if game.phase == "playing" and (reply := next_play(game, {ROBOT: self._robot})):
                game.call(ROBOT, reply[2])
            elif word is None:
                turned = agree_all(game, [ROBOT, YOU])
        if ROBOT in game.tie_beans:
            give_tie_word(game, ROBOT, self._robot)
        verbs = {"make": "made", "take": "took", "extend": "extended", "tie_word": "called"}
        self._news = [
            f"{('You', 'The robot')[event.side]} {verbs[event.action]} "
            f"{f'{event.source} into ' * bool(event.source)}{event.laid or 'no word'}."
            for event in game.events[told:]
            if event.action != "agree"
        ] + [f"Turned up: {' '.join(turned)}."] * bool(turned)
        if word is None and not turned and game.phase == "playing":
            self._news.append("It was not ready to agree, so ask again.")

    def state(self) -> Json:
        game, bean_set = self.game, self.game.solver._table.bean_set
        position, over = game.position, game.phase == "over"

        def missed(play: Play) -> Json:
            tiles = drawn.played(play.laid, play.source, play._layer.pool, bean_set)
            return play.to_dict() | {"tiles": tiles}

        return {
            "id": self.id,
            "seed": game.seed,
            "phase": game.phase,
            "ending": game.ending,
            "winners": game.winners,
            "face_down": position.face_down,
            "pool": [drawn.bean(face, bean_set) for face in game.tie_beans.get(YOU, position.pool)],
            "sides": [
                {"name": name, "score": position.scores[side], "blanks": position.blanks[side]}
                | {
                    "words": [
                        drawn.word(w.laid, bean_set) for w in position.words if w.owner == side
                    ]
                }
                for side, name in enumerate(position.names)
            ],
            "news": self._news,
            "review": [missed(miss.play) for miss in missed_plays(game, YOU)] if over else [],
        }


class Practices:
    """The games that were used last. An older one is forgotten."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, Practice] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, practice: Practice) -> None:
        with self._lock:
            self._games[practice.id] = practice
            if len(self._games) > MOST_GAMES:
                self._games.popitem(last=False)

    def get(self, game_id: str) -> Practice | None:
        with self._lock:
            if game_id in self._games:
                self._games.move_to_end(game_id)
            return self._games.get(game_id)
