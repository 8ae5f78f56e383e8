"""The routes under /api. No parameter names a file."""

from typing import Annotated, Any, Literal

import networkx as nx
from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from ..analysis.neighbourhood import commonest_tree
from ..answers import tiles as drawn
from ..answers.tiles import Json
from ..errors import OptionError
from ..hints.documents import heading
from ..hints.filters import read_view
from ..lexicon.definitions import wordnet_folder
from ..limits import LAID_WORDS
from ..rules.bean_files import to_table
from ..rules.notation import every_laid_word, to_laid_word, to_laid_words, to_pool
from ..solver import Solver
from .practice import YOU, Practice, Practices

Beans = Annotated[str, Query(max_length=4000, description='A pool, such as "a o nd r m"')]
Words = Annotated[list[str], Query(default_factory=list, description="Laid words")]
Word = Annotated[str, Query(max_length=300, description="A word, or a laid word")]
Blanks = Annotated[int, Query(ge=0, le=8)]
Limit = Annotated[int, Query(ge=0, le=1000)]
_MOST_ASKED = 20


class NewGame(BaseModel):
    robot: Literal["beginner", "casual", "greedy", "expert"] = "casual"
    seed: int | None = Field(None, ge=0, le=10**9)


class Move(BaseModel):
    word: str | None = Field(None, max_length=300, description="null agrees to a flip")


class Refusal(BaseModel):
    error: str


def routes(solver: Solver) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal}}
    api = APIRouter(prefix="/api", responses=refusals)
    table, bean_set = solver._table, solver._table.bean_set
    hint_head, judge_head = heading(table, solver._hint_vocab), heading(table, solver._judge_vocab)

    @api.get("/beans")
    def beans() -> Json:
        """The bean set, as `jabuka beans --json` gives it, with a key for each kind."""
        keys = [drawn.bean(face, bean_set) for face in (*(k.faces[0] for k in bean_set.kinds), "?")]
        keys.sort(key=lambda key: (key["type"] == "blank", len(key["face"]), key["face"]))
        return to_table(bean_set) | {"keys": keys, "definitions": wordnet_folder() is not None}

    # These two run one at a time on the event loop. In threads, they only fight for the GIL.
    @api.get("/solve")
    async def solve(
        theirs: Words,
        mine: Words,
        beans: Beans = "",
        blanks: Blanks = 0,
        action: Literal["make", "take", "extend"] | None = None,
        max_length: int | None = None,
        add: int | None = None,
        limit: Limit = 100,
        risk: bool = False,
        their_blanks: Blanks = 0,
    ) -> JSONResponse:
        """As `solve --json`."""
        plays = solver.solve(
            beans,
            theirs=theirs,
            mine=mine,
            blanks=blanks,
            action=action,
            max_length=max_length,
            add=add,
        )
        rows = [
            (solver.risk(play, their_blanks=their_blanks) if risk else play).to_dict()
            for play in plays[:limit]
        ]
        return JSONResponse(hint_head | {"total": len(plays), "plays": rows})

    @api.get("/hints")
    async def hints(
        theirs: Words, mine: Words, beans: Beans = "", their_blanks: Blanks = 0
    ) -> JSONResponse:
        """The easy and the biggest plays, bean by bean, with their risks and what they leave."""
        view = read_view(bean_set, beans, 0, theirs, mine)._replace(
            theirs=every_laid_word(theirs, bean_set), mine=every_laid_word(mine, bean_set)
        )
        if len(view.theirs) + len(view.mine) > LAID_WORDS:
            raise OptionError(f"the table is past the limit of {LAID_WORDS} laid words.")
        return JSONResponse(hint_head | drawn.hints(table, solver._hint_vocab, view, their_blanks))

    @api.get("/check")
    def check(
        word: Word,
        beans: Annotated[str | None, Query(max_length=4000)] = None,
        take: str | None = None,
        extend: str | None = None,
        blanks: Blanks = 0,
    ) -> Json:
        """As `jabuka check --json`, with the beans of a legal play."""
        verdict = solver.check(word, beans, take=take, extend=extend, blanks=blanks)
        answer = judge_head | verdict.to_dict() | {"definition": solver._define(verdict.word)}
        if verdict.laid and verdict.action:
            pool = to_pool(beans or "", bean_set, blanks)
            answer["tiles"] = drawn.played(verdict.laid, verdict.source, pool, bean_set)
        return answer

    @api.get("/stealable")
    def stealable(words: Words, layouts: bool = False, add: int | None = None) -> Json:
        """As `jabuka stealable WORDS --json`, with each row's beans."""
        if not 0 < len(asked := to_laid_words(words, bean_set)) <= _MOST_ASKED:
            raise OptionError(f"give from 1 to {_MOST_ASKED} words.")
        rows = solver.stealable(asked, add=add, layouts=layouts)
        return judge_head | {
            "in_bag_estimated": bean_set.estimated,
            "rows": [
                row | drawn.word(to_laid_word(row["laid"], bean_set), bean_set) for row in rows
            ],
        }

    @api.get("/graph")
    def graph(
        word: Word,
        add: Annotated[int, Query(ge=0, le=2)] = 1,
        reverse: bool = False,
        limit: Limit = 30,
    ) -> Json:
        """One level of `jabuka graph --json --limit N`, with each node's beans."""
        whole = solver.graph(word, add=add, reverse=reverse)
        tree = commonest_tree(whole, limit)
        data: Json = nx.node_link_data(tree.reverse() if reverse else tree, edges="edges")
        for node in data["nodes"]:
            node["tiles"] = drawn.word(to_laid_word(node["id"], bean_set), bean_set)["tiles"]
        return data | {"total": len(whole) - 1}

    @api.get("/define")
    def definition(word: Word) -> Json:
        """A short definition of a word in the list, or null."""
        return {"definition": solver._define(word.lower())}

    _add_games(api, solver)
    return api


def _add_games(api: APIRouter, solver: Solver) -> None:
    games = Practices()

    def held(game_id: str) -> Practice:
        if (practice := games.get(game_id)) is None:
            raise HTTPException(404, "That game is no longer held. Start a new one.")
        return practice

    @api.post("/games", status_code=201)
    def start_game(choice: NewGame) -> Json:
        """Start a game against a robot."""
        games.add(practice := Practice(solver, choice.robot, choice.seed))
        return practice.state()

    @api.get("/games/{game_id}")
    def game(game_id: str) -> Json:
        """The open table, and at the end, the review."""
        with (practice := held(game_id)).lock:
            return practice.state()

    @api.post("/games/{game_id}/moves")
    def move(game_id: str, move: Move) -> Json:
        """Call a word, or agree to a flip. The robot then has its go."""
        with (practice := held(game_id)).lock:
            practice.move(move.word)
            return practice.state()

    @api.get("/games/{game_id}/hints")
    def game_hints(game_id: str) -> Json:
        """Hints for your side."""
        position = held(game_id).game.position
        return drawn.hints(
            solver._table, solver._hint_vocab, position._view(YOU), position.blanks[1]
        )
