"""From a weighed play to a tip: how to lay it, its real threat, and why it is good."""

from itertools import groupby

from ..hints.choice import ease
from ..rules.notation import LaidWord, Pool
from ..rules.play import Play
from ..rules.position import Position
from .choosing import lead, scores_after
from .open_plays import Alike, OpenPlays, make_play
from .players import Player
from .tips import Tip
from .weighing import Scales, Weighed

HARD_TO_TAKE = 6  # the highest level of exposure that is called so
EASY_TO_TAKE = 11  # and the lowest


class Explainer:
    def __init__(
        self, plays: OpenPlays, scales: Scales, position: Position, side: int, player: Player
    ) -> None:
        self._plays, self._scales = plays, scales
        self._reach, self._their_reach = player.reach, player.their_reach or player.reach
        self._position, self._side = position, side

    def easier_first(self, ranked: list[Weighed]) -> list[tuple[Weighed, Play]]:
        """Of plays that are equally good, those with few twists or the old word whole lead."""
        laid = [(weighed, self._with_fewest_twists(weighed)) for weighed in ranked]
        levels = groupby(laid, lambda pair: (pair[0].win_chance, pair[0].gain))
        return [pair for _, level in levels for pair in sorted(level, key=lambda p: -ease(p[1]))]

    def tip(self, weighed: Weighed, play: Play) -> Tip:
        threat = None
        if not self._position.face_down:
            reason = self._ending(weighed)
        else:
            if worst := self._plays.largest(weighed.takes):
                pool = Pool(play.pool_left(), self._position.their_blanks(self._side))
                threat = self._threat(play, *worst, pool)
                reason = self._despite(weighed, worst[0], threat)
            else:
                reason = self._why_it_lasts(weighed, play)
        owner = self._owner(play)
        return Tip(play, owner, round(weighed.gain, 2), threat, weighed.win_chance, reason)

    def _with_fewest_twists(self, weighed: Weighed) -> Play:
        """Where a kind has several places, its blank may as well save a twist."""
        plays, laid = self._plays, weighed.laid
        pool, word_id = self._position.pool_for(self._side), plays.word_id(weighed.node)
        play = make_play(plays.engine, weighed.alike.source.target, pool, laid, word_id)
        if not (laid.blanks and play.twists):
            return play
        tally = plays.engine.bean_set.tally
        same_beans = [
            way
            for way in play.every_way()
            if way.laid.faces == laid.faces and tally(way.laid.lettered) == tally(laid.lettered)
        ]
        return min([play, *same_beans], key=lambda way: len(way.twists))

    def _owner(self, play: Play) -> int | None:
        """Of words that are laid alike, that of the one which the referee would play on."""
        if play.source is None:
            return None
        words = self._position.words_to_play_on(self._side, play.action, play.word, play.source)
        return words[0].owner

    def _threat(self, play: Play, take: Alike, node: int, pool: Pool) -> Play:
        """The take was found before the play's blanks were moved to save twists."""
        plays, target = self._plays, take.source.target._replace(laid=play.laid)
        return make_play(plays.engine, target, pool, plays.lay(take, node), plays.word_id(node))

    def _despite(self, weighed: Weighed, take: Alike, threat: Play) -> str:
        plays = self._plays
        if not plays.largest(plays.on(take.source, 0, self._their_reach)):
            return "any take costs them a blank"
        if back := plays.largest(
            plays.on(plays.left_open(take.source, threat.laid), 0, self._reach)
        ):
            return f"you take it back as {''.join(plays.faces(back[1]))}"
        if weighed.gain <= 0:
            return "that would be a gift"
        if threat.laid.blanks or self._scales.level(threat.laid) > HARD_TO_TAKE:
            return "a flip may expose that too"
        return "it is still worth the race"

    def _why_it_lasts(self, weighed: Weighed, play: Play) -> str:
        reasons = []
        source = weighed.alike.source
        if play.action == "extend" and any(map(self._plays.any_legal, self._scales.takes(source))):
            reasons.append(f"it saves {play.source} from a take")
        if play.laid.blanks or weighed.level >= EASY_TO_TAKE:
            reasons.append("no take within their reach yet, but a flip may bring one")
        elif weighed.level > HARD_TO_TAKE:
            reasons.append("no take within their reach yet")
        else:
            reasons.append("hard to take" if weighed.level else "very hard to take")
        if self._double_guards(weighed, play.laid):
            reasons.append("the double guards it")
        return "; ".join(reasons[:2])

    def _double_guards(self, weighed: Weighed, laid: LaidWord) -> bool:
        """Whether the play adds a double, and the word is more exposed without any."""
        old = weighed.alike.source.target.laid
        if len(laid.word) - len(laid) == (len(old.word) - len(old) if old else 0):
            return False
        return self._scales.level(LaidWord(tuple(laid.word))) > weighed.level

    def _ending(self, weighed: Weighed) -> str:
        margin = lead(scores_after(self._position, self._side, weighed.alike), self._side)
        if not margin:
            return "it ties, so a tie-break decides"
        beans = f"{abs(margin)} {'bean' if abs(margin) == 1 else 'beans'}"
        return f"it {'wins' if margin > 0 else 'loses'} the game by {beans}"
