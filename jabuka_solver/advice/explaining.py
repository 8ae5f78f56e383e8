"""From a weighed play to a tip: how to lay it, its real threat, and why it is good."""

from functools import partial
from itertools import groupby

from ..hints.difficulty import difficulty_of
from ..rules.play import Play
from ..rules.position import Position, TableWord
from .choosing import lead
from .open_plays import OpenPlays, make_play
from .players import Player
from .thief import old_word, whose
from .tip_reasons import TipReasons
from .tips import Tip
from .weighing import Weighed, Weigher

_HARD_TO_TAKE = 6  # the highest level of exposure that is called so
_EASY_TO_TAKE = 11  # and the lowest


class Explainer:
    def __init__(
        self, plays: OpenPlays, weigher: Weigher, position: Position, side: int, player: Player
    ) -> None:
        self._plays, self._they = plays, weigher.thief
        self._position, self._side, self._reach = position, side, player.reach

    def easier_first(self, ranked: list[Weighed]) -> list[tuple[Weighed, Play]]:
        """Of plays that are equally good, the easiest lead."""
        laid = [(weighed, self._with_fewest_twists(weighed)) for weighed in ranked]
        levels = groupby(laid, lambda pair: (pair[0].win_chance, pair[0].gain))
        return [pair for _, level in levels for pair in sorted(level, key=self._hardness)]

    def _hardness(self, pair: tuple[Weighed, Play]) -> int:
        """Equally good makes keep the dice's order, or one word would open most games."""
        _, play = pair
        if play.source is None and self._position.face_down:
            return 0
        return difficulty_of(play, self._plays.engine.lexicon)

    def tips(self, laid_out: list[tuple[Weighed, Play]], wait_chance: float | None) -> list[Tip]:
        """The best comes first."""
        engine, position, side = self._plays.engine, self._position, self._side
        reasons = TipReasons(
            engine, self._plays.nodes, position, side, self._reach, self._they.reach
        )
        tips = []
        for weighed, play in laid_out:
            old = old_word(position, side, play)
            threat = self._they.takes_back(play, old).worst() if position.face_down else None
            owner, gain = old.owner if old else None, round(weighed.gain, 2)
            code = self._code(weighed, play, old, threat)
            chance = weighed.win_chance
            poor = gain <= 0 if chance is None or wait_chance is None else chance < wait_chance
            why = partial(reasons.of, play, chance, poor, laid_out[0][1])
            tips.append(
                Tip(play, owner, gain, threat, chance, code, why, whose(position, side, play))
            )
        return tips

    def _with_fewest_twists(self, weighed: Weighed) -> Play:
        """Where a kind has several places, its blank may as well save a twist."""
        plays, laid = self._plays, weighed.laid
        pool, word_id = self._position.pool_for(self._side), plays.word_id(weighed.node)
        play = make_play(plays.engine, weighed.play_set.source.target, pool, laid, word_id)
        if not (laid.blanks and play.twists):
            return play
        tally = plays.engine.bean_set.tally
        equal_ways = [
            way
            for way in play.every_way()
            if way.laid.faces == laid.faces and tally(way.laid.lettered) == tally(laid.lettered)
        ]
        return min([play, *equal_ways], key=lambda way: len(way.twists))

    def _code(
        self, weighed: Weighed, play: Play, old: TableWord | None, threat: Play | None
    ) -> str:
        """The `reason_code`, which tells a program how safe the play is or how it ends the game."""
        position, side = self._position, self._side
        if not position.face_down:
            margin = lead(position.scores_after(side, play), side)
            return "wins" if margin > 0 else "loses" if margin else "ties"
        if threat and not threat.blanks:
            return "threat"
        if threat:
            without_blanks = self._they._replace(blanks=0).takes_back(play, old).worst()
            return "threat_with_blanks" if without_blanks else "threat_needs_blank"
        if old and play.action == "extend" and self._they.takes(old, position.pool).worst():
            return "saves"
        if play.laid.blanks or weighed.level >= _EASY_TO_TAKE:
            return "safe_until_flip"
        if weighed.level > _HARD_TO_TAKE:
            return "safe_for_now"
        return "hard_to_take" if weighed.level else "very_hard_to_take"
