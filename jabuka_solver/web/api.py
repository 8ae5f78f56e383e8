"""The routes under /api. Each declares its parameters, and calls a function in answers/.

No parameter names a file. A route that can be slow answers through lanes.py.
"""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response
from pydantic import BaseModel, Field

from .. import limits
from ..answers import page, questions, sizes
from ..answers.listing import Json
from ..answers.practice import Practice
from ..solver import Solver
from .held_games import HeldGames
from .lanes import Lanes

Beans = Annotated[str, Query(max_length=4000, description='A pool, such as "a o nd r m"')]
Words = Annotated[list[str], Query(default_factory=list, description="Laid words")]
Word = Annotated[str, Query(max_length=300, description="A word, or a laid word")]
Blanks = Annotated[int, Query(ge=0, le=limits.BLANKS)]
TheirBlanks = Annotated[
    int | None, Query(ge=0, le=limits.BLANKS, description="By default, the dealt blanks not typed")
]
ReachName = Literal["child", "family", "club", "perfect"]
Limit = Annotated[int, Query(ge=0, le=1000)]


class NewGame(BaseModel):
    robot: Literal["beginner", "casual", "greedy", "expert", "master"] = "casual"
    seed: int | None = Field(None, ge=0, le=10**9)


class Move(BaseModel):
    word: str | None = Field(None, max_length=300, description="null agrees to a flip")


class Refusal(BaseModel):
    error: str


def routes(solver: Solver) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal}}
    api = APIRouter(prefix="/api", responses=refusals)
    lanes = Lanes()

    @api.get("/beans")
    def beans() -> Json:
        """The bean set, as `jabuka beans --json` gives it, with a key for each kind."""
        return page.beans(solver)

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
        their_blanks: TheirBlanks = None,
    ) -> Response:
        """As `solve --json`."""
        answer = partial(
            page.solve,
            solver,
            beans,
            theirs=theirs,
            mine=mine,
            blanks=blanks,
            action=action,
            max_length=max_length,
            add=add,
            limit=limit,
            risk=risk,
            their_blanks=their_blanks,
        )
        return await lanes.answer(sizes.solve([*theirs, *mine], limit, risk), answer)

    @api.get("/hints")
    async def hints(
        theirs: Words,
        mine: Words,
        beans: Beans = "",
        their_blanks: TheirBlanks = None,
        reach: ReachName = "family",
        their_reach: ReachName | None = None,
    ) -> Response:
        """The advice, and the easy and the biggest plays, bean by bean, with what they leave."""
        answer = partial(
            page.hints,
            solver,
            beans,
            theirs=theirs,
            mine=mine,
            their_blanks=their_blanks,
            reach=reach,
            their_reach=their_reach,
        )
        size = sizes.hints([*theirs, *mine], [reach, their_reach or reach])
        return await lanes.answer(size, answer)

    @api.get("/check")
    def check(
        word: Word,
        beans: Annotated[str | None, Query(max_length=4000)] = None,
        take: str | None = None,
        extend: str | None = None,
        blanks: Blanks = 0,
    ) -> Json:
        """As `jabuka check --json`, with the beans of a legal play."""
        return page.check(solver, word, beans, take=take, extend=extend, blanks=blanks)

    @api.get("/stealable", response_model=Json)
    async def stealable(words: Words, layouts: bool = False, add: int | None = None) -> Response:
        """As `jabuka stealable WORDS --json`, with each row's beans."""
        answer = partial(page.stealable, solver, words, layouts=layouts, add=add)
        return await lanes.answer(sizes.stealable(words, layouts), answer)

    @api.get("/graph", response_model=Json)
    async def graph(
        word: Word,
        add: Annotated[int, Query(ge=0, le=2)] = 1,
        reverse: bool = False,
        limit: Limit = 30,
    ) -> Response:
        """One level of `jabuka graph --json --limit N`, with each node's beans."""
        answer = partial(page.graph, solver, word, add=add, reverse=reverse, limit=limit)
        return await lanes.answer(sizes.graph(add, limit), answer)

    @api.get("/define")
    def definition(word: Word) -> Json:
        """A short definition of a word in the list, or null."""
        return page.define(solver, word)

    @api.post("/page/{question}", include_in_schema=False)
    async def page_question(question: str, request: Request) -> Response:
        """Internal. The page's own questions, which the site answers in the browser."""
        text = (await request.body()).decode(errors="replace")

        def answer() -> Response:
            status, reply = questions.reply(solver, question, text)
            return Response(reply, status, media_type="application/json")

        return await lanes.respond(sizes.page_question(question, text), answer)

    _add_games(api, solver)
    return api


def _add_games(api: APIRouter, solver: Solver) -> None:
    games = HeldGames()

    @api.post("/games", status_code=201)
    def start_game(choice: NewGame) -> Json:
        """Start a game against a robot."""
        games.add(practice := Practice(solver, choice.robot, choice.seed))
        return practice.state()

    @api.get("/games/{game_id}")
    def game(game_id: str) -> Json:
        """The open table, and at the end, the review."""
        with games.using(game_id) as practice:
            return practice.state()

    @api.post("/games/{game_id}/moves")
    def move(game_id: str, move: Move) -> Json:
        """Call a word, or agree to a flip. The robot then has its go."""
        with games.using(game_id) as practice:
            practice.move(move.word)
            return practice.state()

    @api.get("/games/{game_id}/hints")
    def game_hints(game_id: str) -> Json:
        """Hints for your side."""
        with games.using(game_id) as practice:
            return practice.hints()
