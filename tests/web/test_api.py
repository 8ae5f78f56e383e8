import asyncio
import io
import json
import mimetypes
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import segno
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from jabuka_solver import OptionError, Solver, web
from jabuka_solver.analysis.stealable import Stealable
from jabuka_solver.answers import questions
from jabuka_solver.cli.commands import serve
from jabuka_solver.web.app import create_app

PAGE = Path(web.__file__).with_name("page")


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app(Solver()), base_url="http://localhost:8000")


@pytest.mark.parametrize(
    ("url", "argv"),
    [
        ("solve?beans=a+o+nd+r+m&limit=10", "solve a o nd r m --limit 10"),
        (
            "solve?beans=stare_&theirs=po[nd]&theirs=cat&mine=sad&risk=1&add=2&limit=40",
            "solve stare_ --theirs po[nd] cat --mine sad --risk --add 2 --limit 40",
        ),
        (
            "solve?beans=s&theirs=cat&reach=club&limit=5",
            "solve s --theirs cat --reach club --limit 5",
        ),
        ("solve?beans=cat&risk=1&reach=child", "solve cat --risk --reach child"),
        ("solve?beans=cat&their_blanks=1&face_down=0", "solve cat --their-blanks 1 --face-down 0"),
        ("solve?beans=milk&thief_vocab=full", "solve milk --thief-vocab full"),
        ("check?word=spot&beans=s&extend=dot", "check spot --beans s --extend dot"),
    ],
)
def test_the_api_answers_as_the_command_line_does(client, jabuka, url, argv):
    assert client.get(f"/api/{url}").json() == json.loads(jabuka(*argv.split(), "--json").out)


@pytest.mark.parametrize(
    ("url", "request_parts", "status", "cause"),
    [
        ("/api/solve?beans=th", {}, 400, "not a double bean"),
        ("/api/solve?beans=" + "a" * 1001, {}, 400, "1,000 beans"),
        ("/api/solve?limit=1001", {}, 422, "limit"),
        ("/api/solve?theirs=" + "a" * 20_000, {}, 414, "16,000"),
        ("/api/stealable?words=words.txt", {}, 400, "on no bean"),
        ("/api/solve?beans=s&their=milk", {}, 422, 'no parameter "their". Use theirs,'),
        ("/api/stealable", {}, 400, "1 to 20"),
        ("/api/solve?beans=cat&reach=baby", {}, 422, "reach"),
        ("/api/solve?beans=cat&face_down=-1", {}, 400, "face_down"),
        ("/%2e%2e/app.py", {}, 404, "Not Found"),
        ("/api/page/table", {"json": "x" * 2_000_000}, 413, "2,000,000"),
        ("/api/page/table", {"content": "{}"}, 415, "JSON"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_a_4xx_and_a_message(client, url, request_parts, status, cause):
    response = client.request("POST" if "/page/" in url else "GET", url, **request_parts)
    assert response.status_code == status and cause in response.json()["error"]


@given(
    st.sampled_from(["solve", "check", "stealable", "graph", "define"]),
    st.text("andpos[]()_? é", max_size=9),
)
def test_no_text_gets_a_5xx(client, route, text):
    names = {"solve": ["beans", "theirs"], "check": ["word", "beans"], "stealable": ["words"]}
    params = dict.fromkeys(names.get(route, ["word"]), text)
    params |= {"advise": True} if route == "solve" else {}
    assert client.get(f"/api/{route}", params=params).status_code in (200, 400)


def test_a_legal_play_says_which_bean_turns_and_which_is_added(client):
    play = client.get("/api/check?word=pods&beans=s+q&take=d[od]").json()
    turned = [[tile["from"], tile["face"]] for tile in play["tiles"] if tile["from"]]
    assert turned == play["twists"] == [["d", "p"]]
    assert [tile["face"] for tile in play["tiles"] if tile["added"]] == ["s"]


@pytest.mark.parametrize("host", ["LocalHost:8000", "127.0.0.1", "[::1]:8000", "[::1]"])
def test_only_our_own_host_names_are_served(client, host):
    assert client.get("/api/beans", headers={"Host": host}).status_code == 200
    assert client.get("/api/beans", headers={"Host": "other.example"}).status_code == 400


def test_the_page_defines_a_word_and_its_inflections(client):
    assert client.get("/api/beans").json()["definitions"] is True
    answer = client.get("/api/define", params={"word": "ponds"}).json()
    assert answer == {"definition": "pond (noun): a small lake"}


def test_a_port_in_use_gets_a_message(jabuka):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = jabuka("serve", "--port", taken.getsockname()[1])
    assert ran.status == 2 and "another --host or --port" in ran.err


def test_an_address_for_phones_is_printed_with_a_qr_code(jabuka, monkeypatch):
    monkeypatch.setattr(serve, "reachable_at", lambda _: ["table.example"])
    monkeypatch.setattr("uvicorn.Server.run", lambda _, sockets: sockets[0].close())
    out = jabuka("serve", "--port", 0).out
    url = re.search(r"http://table\.example:\d+/", out)[0]
    segno.make_qr(url).terminal(code := io.StringIO(), compact=True, border=2)
    assert code.getvalue() in out and out.count("█") > 100


@pytest.mark.parametrize("large", ["stealable?words=cat", "page/explore"])
def test_other_requests_are_answered_while_one_is_stuck(monkeypatch, large):
    stuck, may_go_on = threading.Event(), threading.Event()

    def sticks(*_, **__):
        stuck.set()
        may_go_on.wait()
        raise OptionError("it went on.")

    monkeypatch.setattr(Stealable, "__init__", sticks)
    app = create_app(Solver(engine="plain"))
    with TestClient(app, base_url="http://localhost") as client, ThreadPoolExecutor(2) as clients:
        try:
            method = "POST" if large.startswith("page") else "GET"
            waiting = clients.submit(client.request, method, f"/api/{large}", json={"word": "cat"})
            assert stuck.wait(60)
            for small in ("api/solve?beans=s&theirs=cat&advise=1", "api/beans", ""):
                assert clients.submit(client.get, f"/{small}").result(60).status_code == 200
            assert not waiting.done()
        finally:
            may_go_on.set()


@pytest.mark.parametrize(("question", "details"), [("tips", {"think": True}), ("examine", {})])
def test_thinking_waits_its_turn_and_is_skipped_for_a_client_that_left(
    monkeypatch, question, details
):
    begun, may_go_on = [], threading.Event()

    def reply(_solver, _question, text):
        begun.append(client := json.loads(text)["client"])
        assert client != "first" or may_go_on.wait(60)
        return 200, "{}"

    async def post(client, question, details):
        """It returns once the server has read the question. What is put in `said` follows that."""
        said, body = asyncio.Queue(), json.dumps(details | {"client": client}).encode()
        said.put_nowait({"type": "http.request", "body": body})
        headers = [(b"host", b"localhost"), (b"content-type", b"application/json")]
        scope = {"type": "http", "method": "POST", "path": f"/api/page/{question}"}
        scope |= {"query_string": b"", "headers": headers}
        answering = asyncio.create_task(app(scope, said.get, asyncio.Queue().put))
        while not (said.empty() or answering.done()):
            await asyncio.sleep(0)
        return said, answering

    async def clients():
        _, first = await post("first", question, details)
        said, leaving = await post("leaving", question, details)
        _, last = await post("last", question, details)
        _, quick = await post("quick", "tips", {"think": False})
        await quick
        said.put_nowait({"type": "http.disconnect"})
        may_go_on.set()
        await asyncio.gather(first, leaving, last)

    monkeypatch.setattr(questions, "reply", reply)
    app = create_app(Solver(engine="plain"))
    asyncio.run(clients())
    assert (sorted(begun[:2]), begun[2:]) == (["first", "quick"], ["last"])


@pytest.mark.parametrize("file", sorted(PAGE.rglob("*.*")), ids=lambda file: file.name)
def test_a_file_has_its_own_type_whatever_the_system_says(client, monkeypatch, file):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, file.suffix, "text/plain")  # as Windows may
    assert mimetypes.guess_type(file)[0] == "text/plain"
    right = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
    response = client.get("/" + file.relative_to(PAGE).as_posix().removesuffix("index.html"))
    media_type, *_ = response.headers["content-type"].split(";")
    assert media_type == (right | {".svg": "image/svg+xml"})[file.suffix]
    again = client.get(response.url, headers={"If-None-Match": response.headers["etag"]})
    assert again.status_code == 304
