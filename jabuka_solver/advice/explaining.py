"""From a weighed play to a tip: how to lay it, its real threat, and why it is good."""

from itertools import groupby

from ..hints.difficulty import difficulty_of
from ..reasons import Reason, because, in_words
from ..rules.notation import LaidWord
from ..rules.play import Play
from ..rules.position import Position, TableWord
from .choosing import lead
from .open_plays import OpenPlays, make_play
from .players import Player
from .thief import Thief, new_word, old_word
from .tips import Tip
from .weighing import Weighed, Weigher

HARD_TO_TAKE = 6  # the highest level of exposure that is called so
EASY_TO_TAKE = 11  # and the lowest


class Explainer:
    def __init__(
        self, plays: OpenPlays, weigher: Weigher, position: Position, side: int, player: Player
    ) -> None:
        self._plays, self._weigher = plays, weigher
        self._they, self._you = weigher.thief, Thief(plays, player.reach)
        self._position, self._side = position, side

    def easier_first(self, ranked: list[Weighed]) -> list[tuple[Weighed, Play]]:
        """Of plays that are equally good, the easiest lead."""
        laid = [(weighed, self._with_fewest_twists(weighed)) for weighed in ranked]
        levels = groupby(laid, lambda pair: (pair[0].win_chance, pair[0].gain))
        lexicon = self._plays.engine.lexicon
        return [
            pair
            for _, level in levels
            for pair in sorted(level, key=lambda p: difficulty_of(p[1], lexicon))
        ]

    def tips(self, laid_out: list[tuple[Weighed, Play]]) -> list[Tip]:
        """The best comes first."""
        tips = []
        for weighed, play in laid_out:
            old, threat = old_word(self._position, self._side, play), None
            if not self._position.face_down:
                why = [self._ending(play)]
            elif threat := self._they.takes_back(play, old).worst():
                why = self._despite(weighed, play, old, threat)
            else:
                why = self._why_it_lasts(weighed, play, old)
            if beside := self._beside_the_best(weighed, play, *laid_out[0]):
                why = [why[0], *beside]
            owner, gain = old.owner if old else None, round(weighed.gain, 2)
            tips.append(Tip(play, owner, gain, threat, weighed.win_chance, in_words(why), (*why,)))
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

    def _despite(
        self, weighed: Weighed, play: Play, old: TableWord | None, threat: Play
    ) -> list[Reason]:
        if not self._they._replace(blanks=0).takes_back(play, old).worst():
            return [because("threat_needs_blank", take=threat.laid)]
        if threat.blanks:
            taken = because("threat_with_blanks", take=threat.laid, blanks=threat.blanks)
        else:
            taken = because("threat", take=threat.laid)
        if back := self._you.takes_back(threat, new_word(play.laid, old)).worst():
            return [taken, because("take_back", take=back.word)]
        if weighed.gain <= 0:
            return [taken, because("gift")]
        if threat.laid.blanks or self._weigher.level(threat.laid) > HARD_TO_TAKE:
            return [taken, because("take_back_later")]
        return [taken, because("worth_the_race")]

    def _why_it_lasts(self, weighed: Weighed, play: Play, old: TableWord | None) -> list[Reason]:
        why = []
        if old and play.action == "extend" and self._they.takes(old, self._position.pool).worst():
            why.append(because("saves", old=old.laid))
        if play.laid.blanks or weighed.level >= EASY_TO_TAKE:
            why.append(because("safe_until_flip"))
        elif weighed.level > HARD_TO_TAKE:
            why.append(because("safe_for_now"))
        else:
            why.append(because("hard_to_take" if weighed.level else "very_hard_to_take"))
        if self._double_guards(weighed, play.laid):
            why.append(because("double_guards"))
        return why[:2]

    def _double_guards(self, weighed: Weighed, laid: LaidWord) -> bool:
        """Whether the play adds a double, and the word is more exposed without any."""
        old = weighed.play_set.source.target.laid
        if len(laid.word) - len(laid) == (len(old.word) - len(old) if old else 0):
            return False
        return self._weigher.level(LaidWord(tuple(laid.word))) > weighed.level

    def _ending(self, play: Play) -> Reason:
        margin = lead(self._position.scores_after(self._side, play), self._side)
        if not margin:
            return because("ties")
        return because("wins" if margin > 0 else "loses", margin=abs(margin))

    def _beside_the_best(
        self, weighed: Weighed, play: Play, best: Weighed, best_play: Play
    ) -> list[Reason]:
        """Why a take or a larger swing ranks lower. Win chances speak for themselves."""
        take_passed_over = play.action == "take" and best_play.action != "take"
        if best.win_chance is not None or not (take_passed_over or play.swing > best_play.swing):
            return []
        why, old = [], play.source if play.action == "take" else None
        if old and (old.blanks or self._weigher.level(old) > HARD_TO_TAKE):
            why.append(because("can_wait", old=old.word))
        if (less := round(best.gain - weighed.gain)) > 0:
            return [*why, because("worth_less", less=less, best=best_play.word)]
        return [*why, because("about_as_good", best=best_play.word)]
