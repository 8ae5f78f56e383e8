"""The application: the API, the page, and the guards before both."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .. import __version__, limits
from ..answers.questions import setup
from ..errors import JabukaError, printable
from ..solver import Solver
from .api import api_for

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
FILE_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_MOST_QUERY = 16_000
_MOST_RECORD = 2_000_000  # The page sends a whole game with each move.
_MOST_PROGRESS = 4 * limits.PROGRESS_BYTES  # The stored text, and a file to merge, in hex.
_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": "\n".join(map(printable, message.split("\n")))}, status)


class Guard:
    """Refuses a request that is past the limits, and gives every answer our headers."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def _fault(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        length = headers.get("content-length", "0")
        if len(scope["query_string"]) > _MOST_QUERY:
            return refusal(414, f"The query is past the limit of {_MOST_QUERY:,} bytes.")
        if "transfer-encoding" in headers:
            return refusal(411, "Send the body whole, with a Content-Length.")
        most = _MOST_PROGRESS if scope["path"] == "/api/page/progress" else _MOST_RECORD
        if len(length) > 9 or not length.isdecimal() or int(length) > most:
            return refusal(413, f"The body is past the limit of {most:,} bytes.")
        # Another site's form can post without asking, but never as JSON.
        is_json = headers.get("content-type", "").startswith("application/json")
        if scope["method"] == "POST" and not is_json:
            return refusal(415, "Send JSON, with Content-Type: application/json.")
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        fault = self._fault(scope) if scope["type"] == "http" else None
        await (fault or self._app)(scope, receive, with_headers)


class PageFiles(StaticFiles):
    """Python takes a file's type from the system, and Windows may call a script text/plain."""

    def file_response(
        self, full_path: str | os.PathLike[str], *rest: Any, **named: Any
    ) -> Response:
        response = super().file_response(full_path, *rest, **named)
        if "content-type" in response.headers:  # "Not modified" has none.
            known = FILE_TYPES.get(Path(full_path).suffix, "application/octet-stream")
            response.headers["content-type"] = known
        return response


def create_app(solver: Solver, hosts: Collection[str] = LOOPBACK) -> FastAPI:
    # FastAPI's own documentation pages load from the internet, so they are off.
    app = FastAPI(
        title="Jabuka toolkit",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.include_router(api_for(solver))

    @app.get("/setup.json", include_in_schema=False)
    def page_setup() -> JSONResponse:
        return JSONResponse(setup(solver, site=False))

    @app.get("/service-worker.js", include_in_schema=False)
    def give_way() -> FileResponse:
        """The browser's own cache may hold an earlier site's files too."""
        script, clear = Path(__file__).with_name("service-worker.js"), '"cache"'
        return FileResponse(
            script, headers={"Clear-Site-Data": clear}, media_type=FILE_TYPES[".js"]
        )

    app.mount("/", PageFiles(directory=Path(__file__).with_name("page"), html=True))
    app.add_middleware(Guard)
    # Another site could reach us through a name of its own that leads to this address.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=list(hosts), www_redirect=False)

    @app.exception_handler(JabukaError)
    async def bad_input(_: Request, error: JabukaError) -> JSONResponse:
        return refusal(400, str(error))

    @app.exception_handler(RequestValidationError)
    async def bad_shape(_: Request, error: RequestValidationError) -> JSONResponse:
        return refusal(422, " ".join(f"{e['loc'][-1]}: {e['msg']}." for e in error.errors()))

    @app.exception_handler(ClientDisconnect)
    async def given_up(_: Request, error: ClientDisconnect) -> JSONResponse:
        return refusal(400, "The question was given up.")

    @app.exception_handler(HTTPException)
    async def other_refusal(_: Request, error: HTTPException) -> JSONResponse:
        return refusal(error.status_code, error.detail)

    return app
