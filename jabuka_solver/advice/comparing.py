"""Two moves on one table, side by side: what each gains, and why one is the better."""

from collections.abc import Iterator
from itertools import islice
from math import fsum
from typing import NamedTuple

from ..hints.engine import Engine
from ..hints.reach import Reach
from ..lexicon.lexicon import VOCABS
from ..reasons import Reason, because
from ..rules.judge import Call
from ..rules.notation import Pool
from ..rules.play import Play
from ..rules.position import Position
from .choosing import lead
from .open_plays import OpenPlays
from .players import Player
from .spotting import Spotted, Spotter, beans_added, beans_lacking, next_flip_is_final
from .thief import new_word, old_word, source_of
from .tip_reasons import stays_open
from .weighing import Weigher

Move = Play | None  # None is waiting.

_MOST_REASONS = 2
_FLIPS_TRIED = 8  # of the likeliest beans, for what waiting would open


class Comparison(NamedTuple):
    """The gains are by the quick value. After the final flip, they are the change in lead."""

    played_gain: float
    better_gain: float
    reasons: list[Reason]  # There is one at least.


def compare(
    engine: Engine,
    position: Position,
    side: int,
    their_reach: Reach,
    played: Move,
    better: Move,
    reach: Reach | None = None,
) -> Comparison:
    """The caller decides which is `better`, since play-outs may overrule the quick value.

    The reasons keep to the words of the side's own `reach`, which by default is the opponents'.
    """
    reach = (reach or their_reach).narrowed(engine.judge_vocab)
    their_reach = their_reach.narrowed(engine.judge_vocab)
    table = _Table(engine, position, side, reach, their_reach, (played, better))
    if not position.face_down:
        now = lead(position.scores, side)
        own, other = table.lead_after(played), table.lead_after(better)
        return Comparison(own - now, other - now, [table.ending(played), table.ending(better)])
    reasons = list(islice(table.reasons(played, better), _MOST_REASONS))
    reasons = reasons or [because("no_one_cause")]
    return Comparison(table.gain(played), table.gain(better), reasons)


class _Table:
    """One side's look at a table."""

    def __init__(
        self,
        engine: Engine,
        position: Position,
        side: int,
        reach: Reach,
        their_reach: Reach,
        moves: tuple[Move, ...],
    ) -> None:
        # Only nodes have an exposure, so a rare word needs those of a larger vocabulary.
        ids = [engine.lexicon.find(move.word) for move in moves if move]
        vocabs = [engine.lexicon.vocab(word_id) for word_id in ids if word_id is not None]
        nodes = engine.nodes(max([reach.vocab, their_reach.vocab, *vocabs], key=VOCABS.index))
        self._weigher = Weigher(OpenPlays(engine, nodes), position, side, Player(their_reach))
        self._spotter = Spotter(engine, nodes, position, reach)
        self._engine, self._position, self._side = engine, position, side
        self._you, self._they, self._their_blanks = reach, their_reach, position.their_blanks(side)
        others = [other for other in range(len(position.names)) if other != side]
        self._rival = max(others, key=position.scores.__getitem__)

    def gain(self, move: Move) -> float:
        if move is None:
            return 0.0
        return self._weigher.gain_of(source_of(self._position, self._side, move), move.laid)

    def lead_after(self, move: Move) -> int:
        position, side = self._position, self._side
        return lead(position.scores_after(side, move) if move else position.scores, side)

    def ending(self, move: Move) -> Reason:
        """After the final flip."""
        margin = self.lead_after(move)
        if move:
            code = "word_wins" if margin > 0 else "word_loses" if margin else "word_ties"
            return because(code, word=move.word, margin=abs(margin))
        if margin < 0:
            return because("waiting_behind", margin=-margin)
        for reply in self._spotter.largest_plays(self._they, self._position, self._rival):
            if self._position.wins(self._rival, reply):
                return because("waiting_loses", reply=reply.word)
        return because("waiting_ahead", margin=margin) if margin else because("waiting_level")

    def reasons(self, played: Move, better: Move) -> Iterator[Reason]:
        """Before the final flip, with the plainest first."""
        take = self._worse_take(played, better) if played else None
        if played and take and not take.hard:
            yield _taken(played, take)
            yield from _other_laying(played, better)
        if played and (more := played.blanks - (better.blanks if better else 0)) > 0:
            yield because("keep_blank", word=played.word, blanks=more)
        if better:
            yield from self._saves(played, better)
            yield from self._gains(played, better)
            yield from self._denies(played, better)
        yield from (later := list(self._taken_after_flip(played, better)) if played else [])
        if played and take and not later:
            if take.hard:
                yield _taken(played, take)
            if better and better.word != played.word and not self._take(better, self._their_blanks):
                yield because("out_of_reach", word=better.word)
        elif played and better:
            yield from self._follows(played, better)
        if played and not better:
            yield from self._worth_waiting_for(played)

    def _worse_take(self, played: Play, better: Move) -> Spotted | None:
        """The take that a play leaves open, unless the better move leaves one that is as bad."""
        take = self._take(played, self._their_blanks)
        other = self._take(better, self._their_blanks) if better else None
        if take is None or not take.chance:
            return None
        if other is None or (other.hard and take.chance > other.chance):
            return take
        worse = (-take.play.blanks, take.play.swing) > (-other.play.blanks, other.play.swing)
        return take if worse and not take.hard else None

    def _saves(self, played: Move, better: Play) -> Iterator[Reason]:
        """An extension of a word that the other move leaves open."""
        old = old_word(self._position, self._side, better)
        if not old or better.action != "extend" or (played and played.source == better.source):
            return
        take = self._spotter.take(self._they, old, self._after(played).pool)
        if not (take and take.known) or take.hard or self._easy_to_take(better):
            return
        words = {"word": better.word, "old": old.laid.word}
        if take.play.word == better.word:
            beans = beans_added(take.play)
            yield because("word_gets_there_first", **words, beans=beans)
        else:
            yield because("word_saves", **words, take=take.play.word)

    def _gains(self, played: Move, better: Play) -> Iterator[Reason]:
        more = better.swing - (played.swing if played else 0)
        if more <= 0:
            return
        word, old = better.word, better.source.word if better.source else None
        if played is None:
            code = "takes_and_gains" if better.action == "take" else "gains"
            yield because(code, word=word, old=old, more=more)
        elif played.word == word and played.source == better.source:
            yield because("laying_gains_more", word=word, more=more)
            yield from _other_laying(played, better)
        else:
            takes = better.action == "take" and played.source != better.source
            code = "takes_and_gains_more" if takes else "gains_more"
            yield because(code, word=word, old=old, more=more, played=played.word)
        if next_flip_is_final(self._position) and self.lead_after(played) <= 0:
            leads = {"margin": self.lead_after(better), "other": self.lead_after(played)}
            if leads["margin"] > leads["other"]:
                yield because("leads_before_final_flip", **leads)

    def _denies(self, played: Move, better: Play) -> Iterator[Reason]:
        """The opponents' largest reply that the better move would have ruled out."""
        after, after_better = self._after(played), self._after(better)
        for reply in self._spotter.largest_plays(self._they, after, self._rival):
            if played and reply.source == played.laid:
                continue
            if reply.action == "take" and reply.source not in after.words_of(self._side):
                continue
            words = {"word": better.word, "reply": reply.word}
            if reply.source and reply.source == better.source:
                if reply.action == "extend" and reply.word != better.word:
                    yield because("takes_in_time", **words, old=reply.source.word)
                    return
            elif not self._is_legal(reply, after_better):
                if reply.swing <= self._largest_swing(self._they, after_better, self._rival):
                    return
                beans = _as_used_by(better, beans_lacking(reply, after_better.pool))
                if reply.word != better.word:
                    old = reply.source.word if reply.source else None
                    yield because(f"denies_{reply.action}", **words, old=old, beans=beans)
                return

    def _taken_after_flip(self, played: Play, better: Move) -> Iterator[Reason]:
        """A bean that would open the one word and not the other, if more flips open the one."""
        if self._take(played) or (better and self._take(better)):
            return
        flips = self._spotter.flips
        opened, others = self._opened(played), self._opened(better) if better else {}
        risks = {face: flips[face] * take.chance for face, take in opened.items()}
        if fsum(risks.values()) <= fsum(flips[face] * take.chance for face, take in others.items()):
            return
        faces = [face for face, take in opened.items() if take.known and face not in others]
        if not faces:
            return
        take = opened[max(faces, key=lambda face: (not opened[face].hard, risks[face]))].play
        beans = beans_lacking(take, played.pool_left())
        words = {"word": played.word, "take": take.word, "beans": beans}
        if better is None or better.word == played.word:
            yield because("flip_exposes", **words)
            yield from _other_laying(played, better)
        else:
            yield because("flip_exposes_only", **words, safer=better.word)

    def _follows(self, played: Play, better: Play) -> Iterator[Reason]:
        """What the side itself could play next after the better move, and not after the other."""
        after, after_better = self._after(played), self._after(better)
        if stays_open(played, better):
            code = "other_order" if self._is_legal(better, after) else "play_both"
            yield because(code, word=better.word, played=played.word)
            return
        then = next(self._spotter.largest_plays(self._you, after_better, self._side), None)
        if then and then.swing > self._largest_swing(self._you, after, self._side):
            old = then.source.word if then.source else None
            yield because(f"then_{then.action}", word=better.word, then=then.word, old=old)

    def _worth_waiting_for(self, played: Play) -> Iterator[Reason]:
        """A larger play that one more bean would open, but for the beans that were played."""
        position, after = self._position, self._after(played)
        for face in islice(self._spotter.flips, _FLIPS_TRIED):
            flipped = position._replace(pool=(*position.pool, face))
            for then in self._spotter.largest_plays(self._you, flipped, self._side):
                if then.swing <= played.swing:
                    break
                beans = beans_lacking(then, position.pool)
                calls = (
                    Call(then.word, action, Pool((*after.pool, face)), laid)
                    for action, laid, _ in after.targets(self._side)
                )
                if beans and not any(map(self._engine.judge.judge, calls)):
                    yield because("spoils", word=played.word, then=then.word, beans=beans)
                    return

    def _after(self, move: Move) -> Position:
        return self._position.after(self._side, move) if move else self._position

    def _take(self, move: Play, blanks: int = 0) -> Spotted | None:
        word = new_word(move.laid, old_word(self._position, self._side, move))
        return self._spotter.take(self._they, word, move.pool_left(), blanks)

    def _easy_to_take(self, move: Play) -> bool:
        take = self._take(move)
        return take is not None and not take.hard

    def _opened(self, move: Play) -> dict[str, Spotted]:
        word = new_word(move.laid, old_word(self._position, self._side, move))
        return dict(self._spotter.takes_after_flip(self._they, word, move.pool_left()))

    def _largest_swing(self, reach: Reach, position: Position, side: int) -> int:
        return next((play.swing for play in self._spotter.largest_plays(reach, position, side)), 0)

    def _is_legal(self, play: Play, position: Position) -> bool:
        """On another table, laid in any way and with no more blanks."""
        if play.source and all(word.laid != play.source for word in position.words):
            return False
        call = Call(play.word, play.action, Pool(position.pool, play.blanks), play.source)
        return self._engine.judge.judge(call).legal


def _taken(played: Play, take: Spotted) -> Reason:
    word, play = played.word, take.play
    if not take.known:
        beans = beans_added(play)
        return because("taken_unknown" if beans else "taken_unknown_as_is", word=word, beans=beans)
    if take.hard:
        code = "taken_if_seen_with_blanks" if play.blanks else "taken_if_seen"
        return because(code, word=word, take=play.word, blanks=play.blanks)
    if play.blanks:
        return because("taken_with_blanks", word=word, take=play.word, blanks=play.blanks)
    return because("taken_at_once", word=word, take=play.word)


def _as_used_by(play: Play, beans: tuple[str, ...]) -> tuple[str, ...]:
    """Some of the beans that a play adds, by the faces that it gives them."""
    wanted, faces = play.bean_set.tally(beans), []
    for face in beans_lacking(play, ()):
        if wanted[kind := play.bean_set.kind(face)]:
            wanted[kind] -= 1
            faces.append(face)
    return tuple(faces)


def _other_laying(played: Play, better: Move) -> Iterator[Reason]:
    """Where both moves spell one word, the double that tells them apart."""
    if better and better.word == played.word:
        ours, theirs = ({face for face in move.laid.faces if face[1:]} for move in (better, played))
        if ours - theirs:
            yield because("lay_with_double", double=min(ours - theirs))
        elif theirs - ours:
            yield because("lay_without_double", double=min(theirs - ours))
