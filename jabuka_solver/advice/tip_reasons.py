"""Why a tip is good or poor, by the beans and the words that would follow it."""

from ..hints.difficulty import chance_to_find, difficulty_of
from ..hints.engine import Engine
from ..hints.reach import Reach
from ..index.nodes import Nodes
from ..reasons import Reason, because
from ..rules.notation import LaidWord
from ..rules.play import Play
from ..rules.position import Position, TableWord
from .choosing import lead
from .spotting import SELDOM, Spotted, Spotter, beans_added, beans_lacking, next_flip_is_final
from .thief import new_word, old_word

_WON = 0.9  # Beside such a win chance, the loss of a few beans is no news.
_RARE = 1  # the most beans of a kind in the bag


class TipReasons:
    """For one side on one table. It searches only when it is asked about a tip."""

    def __init__(
        self,
        engine: Engine,
        nodes: Nodes,
        position: Position,
        side: int,
        reach: Reach,
        their_reach: Reach,
    ) -> None:
        self._engine, self._position, self._side = engine, position, side
        self._spotter = Spotter(engine, nodes, position, reach)
        self._you, self._they, self._their_blanks = reach, their_reach, position.their_blanks(side)

    def of(self, play: Play, win_chance: float | None, poor: bool, best: Play) -> list[Reason]:
        """What can become of the new word, and one thing more. Waiting beats a `poor` play."""
        position, side = self._position, self._side
        margin = lead(position.scores_after(side, play), side)
        if not position.face_down:
            code = "wins" if margin > 0 else "loses" if margin else "ties"
            return [because(code, margin=abs(margin))]
        old, left = old_word(position, side, play), play.pool_left()
        word = new_word(play.laid, old)
        take = self._spotter.take(self._they, word, left, self._their_blanks)
        if take and not take.hard:
            if not poor and _passed_over(play, best) and self._is_safe(best):
                more = [because("out_of_reach", word=best.word)]
            else:
                more = self._after_the_take(play, word, take, win_chance, poor)
            return [self._taken(take, word, left), *more]
        if take:
            first = [self._taken(take, word, left), because("hard_to_see")]
        else:
            first = self._safety(word, left)
        if not poor and (saves := self._saves(play, old)):
            return [*first, saves]
        if next_flip_is_final(position):
            return [*first, because("before_final_flip", margin=margin)]
        other = self._beside_the_best(play, poor, best) or self._double_guards(word, left)
        return [*first, other] if other else first

    def _is_safe(self, play: Play) -> bool:
        word = new_word(play.laid, old_word(self._position, self._side, play))
        return not self._spotter.take(self._they, word, play.pool_left(), self._their_blanks)

    def _taken(self, take: Spotted, word: TableWord, left: list[str]) -> Reason:
        play = take.play
        if not take.known:
            beans = beans_added(play)
            return because("threat_unknown" if beans else "threat_unknown_as_is", beans=beans)
        if not play.blanks:
            return because("threat", take=play.laid)
        if self._spotter.take(self._they, word, left, play.blanks - 1):
            return because("threat_with_blanks", take=play.laid, blanks=play.blanks)
        return because("threat_needs_blanks", take=play.laid, blanks=play.blanks)

    def _after_the_take(
        self, play: Play, word: TableWord, take: Spotted, win_chance: float | None, poor: bool
    ) -> list[Reason]:
        """Each is a fact that agrees with how the tip is judged."""
        position, side = self._position, self._side
        theirs, left = new_word(take.play.laid, word), take.play.pool_left()
        if poor and (win_chance is None or win_chance < _WON):
            worse = take.play.swing - play.swing
            return [because("gift", worse=worse)] if worse > 0 and len(position.names) == 2 else []
        if back := self._spotter.take(self._you, theirs, left):
            if not back.hard:
                return [because("take_back", take=back.play.word)]
        elif (back := self._spotter.take_after_flip(self._you, theirs, left)) and not back.hard:
            beans = beans_lacking(back.play, left)
            return [because("take_back_later", beans=beans, take=back.play.word)]
        scores = position.scores_after(side, play)
        scores[side] -= play.beans
        margin = lead(scores, side) - take.play.beans
        if (margin > 0) != (win_chance is None or win_chance >= 0.5):
            return []
        return [because("still_ahead" if margin > 0 else "then_behind", margin=margin)]

    def _safety(self, word: TableWord, left: list[str]) -> list[Reason]:
        """Of a word that nobody can take now."""
        spotter, they = self._spotter, self._they
        if take := spotter.take_after_flip(they, word, left):
            beans = beans_lacking(take.play, left)
            if take.known:
                why = because("one_bean", beans=beans, take=take.play.word)
            else:
                why = because("one_bean_unknown", beans=beans)
            return [why, because("hard_to_see")] if take.hard else [why]
        if take := spotter.take_in_the_end(they, word, left, self._their_blanks):
            beans = beans_lacking(take.play, left)
            if take.known:
                return [because("several_beans", beans=beans, take=take.play.word)]
            return [because("several_beans_unknown", beans=beans)]
        if bean := self._guarding_bean(word, left):
            return [because("never_taken_for_its_bean", beans=(bean,))]
        return [because("never_taken")]

    def _guarding_bean(self, word: TableWord, left: list[str]) -> str | None:
        """Of a word that can never be taken: a rare bean, without which it could be."""
        faces, bean_set = word.laid.faces, self._engine.bean_set
        for place, face in enumerate(faces):
            if place not in word.laid.blanks and bean_set.bag[bean_set.kind(face)] <= _RARE:
                others = (*faces[:place], face[0], *faces[place + 1 :])
                opened = word._replace(laid=LaidWord(others, sorted([*word.laid.blanks, place])))
                if self._spotter.take_in_the_end(self._they, opened, left, self._their_blanks):
                    return face
        return None

    def _saves(self, play: Play, old: TableWord | None) -> Reason | None:
        if old is None or play.action != "extend":
            return None
        take = self._spotter.take(self._they, old, self._position.pool, self._their_blanks)
        if take is None or take.hard or not take.known:
            return None
        if take.play.word == play.word:
            return because("race_for_it", old=old.laid, beans=beans_added(take.play))
        if take.play.blanks:
            return because("saves_from_blank", old=old.laid, take=take.play.laid)
        return because("saves", old=old.laid, take=take.play.laid)

    def _beside_the_best(self, play: Play, poor: bool, best: Play) -> Reason | None:
        """Why a take or a larger swing ranks lower, or why a safe play is not worth making."""
        if not (poor or _passed_over(play, best)):
            return None
        if play.blanks > (0 if poor else best.blanks):
            return because("spends_blanks", blanks=play.blanks)
        if chance_to_find(self._you.skill, difficulty_of(play, self._engine.lexicon)) < SELDOM:
            return because("hard_to_spot")
        if not poor and stays_open(play, best):
            return because("can_wait", best=best.word)
        return None

    def _double_guards(self, word: TableWord, left: list[str]) -> Reason | None:
        """The take of the same word in single beans, which a double rules out."""
        if len(word.laid) == len(word.laid.word) or word.laid.blanks:
            return None
        singles = word._replace(laid=LaidWord(tuple(word.laid.word)))
        take = self._spotter.take(self._they, singles, left)
        if not take or take.hard or not take.known or self._spotter.take(self._they, word, left):
            return None
        return because("double_guards", take=take.play.word)


def _passed_over(play: Play, best: Play) -> bool:
    """Whether a reader would expect the play to rank above the best."""
    return play.swing > best.swing or (play.action == "take" and best.action != "take")


def stays_open(play: Play, first: Play) -> bool:
    """Whether a side can still make a play, just so, after another of its own."""
    return (
        (play.source is None or play.source != first.source)
        and play.blanks + first.blanks <= first.pool.blanks
        and not beans_lacking(play, first.pool_left())
    )
