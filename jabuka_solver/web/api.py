"""The routes under /api. Each declares its parameters, and calls a function in answers/.

No parameter names a file.
"""

import asyncio
from contextlib import nullcontext
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from .. import limits
from ..advice.advisor import Question
from ..answers import questions, routes
from ..answers.listing import Json
from ..errors import quoted
from ..hints.filters import read_filters
from ..hints.reach import USUAL_REACH, read_reaches
from ..names import ActionName, ReachName, VocabName
from ..rules.position import Position
from ..solver import Solver, engine_of

Beans = Annotated[str, Query(max_length=4000, description='A pool, such as "a o nd r m"')]
Words = Annotated[list[str], Query(default_factory=list, description="Laid words")]
Word = Annotated[str, Query(max_length=300, description="A word, or a laid word")]
Blanks = Annotated[int, Query(ge=0, le=limits.BLANKS)]
TheirBlanks = Annotated[
    int | None, Query(ge=0, le=limits.BLANKS, description="By default, the dealt blanks not typed")
]
Limit = Annotated[int, Query(ge=0, le=1000)]


class Refusal(BaseModel):
    error: str


async def _refuse_unknown(request: Request) -> None:
    """FastAPI would drop a mistyped parameter in silence."""
    known = [each.alias for each in request.scope["route"].dependant.query_params]
    if unknown := [name for name in request.query_params if name not in known]:
        cure = f"Use {', '.join(known)}." if known else "It takes none."
        raise HTTPException(422, f"This route has no parameter {quoted(unknown[0])}. {cure}")


def api_for(solver: Solver) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal}}
    api = APIRouter(prefix="/api", responses=refusals, dependencies=[Depends(_refuse_unknown)])
    # Play-outs take turns in any case. Waiting here, a question can still be given up.
    thinking = asyncio.Lock()

    @api.get("/beans")
    def beans() -> Json:
        """The bean set, as `jabuka beans --json` gives it, with a key for each kind."""
        return routes.beans(solver)

    @api.get("/solve")
    def solve(
        theirs: Words,
        mine: Words,
        beans: Beans = "",
        blanks: Blanks = 0,
        action: ActionName | None = None,
        max_length: int | None = None,
        add: int | None = None,
        limit: Limit = 100,
        risk: bool = False,
        their_blanks: TheirBlanks = None,
        face_down: int | None = None,
        advise: bool = False,
        reach: ReachName | None = None,
        their_reach: ReachName | None = None,
        thief_vocab: VocabName | None = None,
    ) -> Json:
        """As `solve --json`, with the options of the same names."""
        position = Position.parse(
            beans,
            theirs=theirs,
            mine=mine,
            blanks=blanks,
            their_blanks=their_blanks,
            face_down=face_down,
            bean_set=engine_of(solver).bean_set,
        )
        risk = risk or their_blanks is not None or thief_vocab is not None
        # Risks use one reach. Any other that is given asks for advice.
        reaches_given = sum(each is not None for each in (reach, their_reach))
        filters = read_filters(action, max_length, add)
        own, other = read_reaches(reach or USUAL_REACH, their_reach)
        return routes.solve(
            solver,
            position,
            filters,
            Question(own.narrowed(filters=filters), other, thief_vocab=thief_vocab),
            limit=limit,
            with_risks=risk,
            with_advice=advise or reaches_given > (1 if risk else 0),
            told_face_down=face_down is not None,
        )

    @api.get("/check")
    def check(
        word: Word,
        beans: Annotated[str | None, Query(max_length=4000)] = None,
        take: str | None = None,
        extend: str | None = None,
        blanks: Blanks = 0,
    ) -> Json:
        """As `jabuka check --json`, with the beans of a legal play."""
        return routes.check(solver, word, beans, take=take, extend=extend, blanks=blanks)

    @api.get("/stealable")
    def stealable(words: Words, layouts: bool = False, add: int | None = None) -> Json:
        """As `jabuka stealable WORDS --json`, with each row's beans."""
        return routes.stealable(solver, words, layouts=layouts, add=add)

    @api.get("/graph")
    def graph(
        word: Word,
        add: Annotated[int, Query(ge=0, le=2)] = 1,
        reverse: bool = False,
        limit: Limit = 30,
    ) -> Json:
        """One level of `jabuka graph --json --limit N`, with each node's beans."""
        return routes.graph(solver, word, add=add, reverse=reverse, limit=limit)

    @api.get("/define")
    def definition(word: Word) -> Json:
        """A short definition of a word in the list, or null."""
        return routes.define(solver, word)

    @api.post("/page/{question}", include_in_schema=False)
    async def page_question(question: str, request: Request) -> Response:
        """Internal. The page's own questions, which the site answers in the browser."""
        text = (await request.body()).decode(errors="replace")
        async with thinking if questions.thinks(question, text) else nullcontext():
            if await request.is_disconnected():
                raise ClientDisconnect
            status, reply = await run_in_threadpool(questions.reply, solver, question, text)
        return Response(reply, status, media_type="application/json")

    return api
