"""The page's answers: a function for each route, from text and numbers to JSON.

practice.py has those of a practice game.
"""

from collections.abc import Sequence

from ..advice.advisor import Question, advise
from ..errors import OptionError
from ..hints.choice import Hints
from ..hints.engine import Engine
from ..hints.filters import read_filters
from ..hints.reach import USUAL_REACH, read_reaches
from ..hints.risk import Thief
from ..rules.beans import BLANK
from ..rules.notation import LaidWord, to_laid_word, to_laid_words, to_pool
from ..rules.play import Play
from ..rules.position import Position, limit_laid_words
from ..solver import Solver, engine_of
from .listing import Json
from .lists import beans_answer
from .plays import Extras, check_answer, solve_answer
from .tiles import in_order, play_tiles, tile, tiled_word, word_tiles

_MOST_ASKED = 20  # stealable words
_WAYS_OFFERED = 8
_TIPS = 6


def beans(solver: Solver) -> Json:
    bean_set = engine_of(solver).bean_set
    faces = in_order(kind.faces[0] for kind in bean_set.kinds)
    return beans_answer(bean_set).whole() | {
        "keys": [tile(face, bean_set) for face in (*faces, BLANK)],
        "definitions": True,
    }


def solve(
    solver: Solver,
    beans: str,
    *,
    theirs: Sequence[str],
    mine: Sequence[str],
    blanks: int,
    action: str | None,
    max_length: int | None,
    add: int | None,
    limit: int,
    risk: bool,
    their_blanks: int | None,
) -> Json:
    engine = engine_of(solver)
    position = Position.parse(
        beans,
        theirs=theirs,
        mine=mine,
        blanks=blanks,
        their_blanks=their_blanks,
        bean_set=engine.bean_set,
    )
    plays = engine.plays(position, 0, read_filters(action, max_length, add))
    thief = Thief(engine, engine.hint_vocab, position.their_blanks(0)) if risk else None
    return solve_answer(engine, len(plays), plays[:limit], Extras(thief)).whole()


def hints(
    solver: Solver,
    beans: str,
    *,
    theirs: Sequence[str],
    mine: Sequence[str],
    their_blanks: int | None,
    reach: str,
    their_reach: str | None,
) -> Json:
    engine = engine_of(solver)
    position = Position.parse(
        beans, theirs=theirs, mine=mine, their_blanks=their_blanks, bean_set=engine.bean_set
    )
    # Words that are laid alike are solved once, but each of them is drawn.
    limit_laid_words(len(position.words))
    answer = position_hints(engine, position, 0, reach, their_reach)
    return engine.heading(engine.hint_vocab) | answer


def position_hints(
    engine: Engine,
    position: Position,
    side: int,
    reach: str = USUAL_REACH,
    their_reach: str | None = None,
) -> Json:
    """The advice, and the easy and the biggest plays, each with the position after it."""
    hints = Hints(engine, position, side)
    easy = hints.easy_on_words() + hints.easy_makes(6)
    biggest = [play for play in hints.biggest(4) if play not in easy]
    thief = Thief(engine, engine.hint_vocab, position.their_blanks(side), position.targets(side))
    own, other = read_reaches(reach, their_reach)
    question = Question(own, other, limit=_TIPS)
    advice = advise(engine, position, side, question)

    def with_risk(play: Play) -> Json:
        return thief.risk(play).to_dict() | drawn(play)

    def drawn(play: Play) -> Json:
        after = position.after(side, play)
        return {
            "tiles": play_tiles(play.laid, play.source, play.pool, engine.bean_set),
            "after": {
                "beans": str(after.pool_for(side)),
                "theirs": list(map(str, after.their_words(side))),
                "mine": list(map(str, after.words_of(side))),
            },
        }

    return advice.to_dict() | {
        "advice": [tip.to_dict() | drawn(tip.play) for tip in advice.tips],
        "total": len(hints.plays),
        "position": _tiled_position(engine, position, side),
        "easy": list(map(with_risk, easy)),
        "biggest": list(map(with_risk, biggest)),
    }


def _tiled_position(engine: Engine, position: Position, side: int) -> Json:
    bean_set, vocabulary = engine.bean_set, engine.vocabulary("full")

    def with_ways(laid: LaidWord) -> Json:
        ways = [] if laid.blanks else list(bean_set.ways(laid.word))[:_WAYS_OFFERED]
        return tiled_word(laid, bean_set) | {
            "listed": vocabulary.find(laid.word) is not None,
            "ways": [tiled_word(LaidWord(way), bean_set) for way in ways],
        }

    return {
        "pool": [tile(face, bean_set) for face in (*position.pool, *BLANK * position.blanks[side])],
        "theirs": list(map(with_ways, position.their_words(side))),
        "mine": list(map(with_ways, position.words_of(side))),
    }


def check(
    solver: Solver,
    word: str,
    beans: str | None,
    *,
    take: str | None,
    extend: str | None,
    blanks: int,
) -> Json:
    engine = engine_of(solver)
    verdict = solver.check(word, beans, take=take, extend=extend, blanks=blanks)
    answer = check_answer(engine, verdict)
    if verdict.laid and verdict.action:
        pool = to_pool(beans or "", engine.bean_set, blanks)
        answer["tiles"] = play_tiles(verdict.laid, verdict.source, pool, engine.bean_set)
    return answer


def stealable(solver: Solver, words: Sequence[str], *, layouts: bool, add: int | None) -> Json:
    engine = engine_of(solver)
    bean_set = engine.bean_set
    asked = to_laid_words(words, bean_set)
    if not 0 < len(asked) <= _MOST_ASKED:
        raise OptionError(f"give from 1 to {_MOST_ASKED} words.")
    rows = solver.stealable(asked, add=add, layouts=layouts)
    return engine.heading(engine.judge_vocab) | {
        "in_bag_estimated": bean_set.estimated,
        "rows": [row | tiled_word(to_laid_word(row["laid"], bean_set), bean_set) for row in rows],
    }


def graph(solver: Solver, word: str, *, add: int, reverse: bool, limit: int) -> Json:
    # These need networkx, which no other answer here does.
    from ..analysis.exports import to_node_link
    from ..analysis.neighbourhood import explore
    from ..analysis.trees import commonest_tree
    from ..analysis.word_graph import WordGraph

    words = WordGraph(engine_of(solver), add)
    bean_set = words.engine.bean_set
    whole = explore(words, words.read_node(word), 1, reverse, every_edge=False)
    tree = commonest_tree(whole, limit)
    answer = to_node_link(tree.reverse() if reverse else tree)
    for node in answer["nodes"]:
        node["tiles"] = word_tiles(to_laid_word(node["id"], bean_set), bean_set)
    return answer | {"total": len(whole) - 1}


def define(solver: Solver, word: str) -> Json:
    return {"definition": engine_of(solver).define(word.lower())}
