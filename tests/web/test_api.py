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

from jabuka_solver import OptionError, Solver
from jabuka_solver.analysis.word_graph import WordGraph
from jabuka_solver.answers import page
from jabuka_solver.cli.commands import serve
from jabuka_solver.hints.choice import Hints
from jabuka_solver.web import held_games
from jabuka_solver.web.app import create_app

PAGE = Path(held_games.__file__).with_name("page")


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
        ("/api/stealable", {}, 400, "1 to 20"),
        ("/api/games/gone", {}, 404, "no longer held"),
        ("/%2e%2e/app.py", {}, 404, "Not Found"),
        ("/", {"headers": {"Host": "other.example"}}, 400, "host name"),
        ("/api/games", {"json": {"robot": "mine.py:robot"}}, 422, "robot"),
        ("/api/games", {"json": {"robot": "x" * 5000}}, 413, "4,000"),
        ("/api/games", {"content": "{}"}, 415, "JSON"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_a_4xx_and_a_message(client, url, request_parts, status, cause):
    response = client.request("POST" if url == "/api/games" else "GET", url, **request_parts)
    assert response.status_code == status and cause in response.json()["error"]


@given(
    st.sampled_from(["solve", "hints", "check", "stealable", "graph", "define"]),
    st.text("andpos[]()_? é", max_size=9),
)
def test_no_text_gets_a_5xx(client, route, text):
    names = ("beans", "theirs", "word", "words")
    assert client.get(f"/api/{route}", params=dict.fromkeys(names, text)).status_code in (200, 400)


def test_a_hint_says_which_bean_turns_and_what_the_table_becomes(client):
    [play, *_] = client.get("/api/hints?beans=s+q&theirs=d[od]+cat").json()["easy"][-1:]
    assert play["after"] == {"beans": "q", "theirs": ["cat"], "mine": [play["laid"]]}
    turned = [[tile["from"], tile["face"]] for tile in play["tiles"] if tile["from"]]
    assert turned == play["twists"] and [t["face"] for t in play["tiles"] if t["added"]] == ["s"]


def test_of_two_words_laid_alike_a_take_leaves_one(client):
    [take] = client.get("/api/hints?beans=s&theirs=po[nd]+po[nd]").json()["easy"]
    assert take["after"]["theirs"] == ["po[nd]"]


def test_only_the_latest_games_are_held(client, monkeypatch):
    monkeypatch.setattr(held_games, "MOST_GAMES", 3)
    ids = [client.post("/api/games", json={}).json()["id"] for _ in range(5)]
    assert [client.get(f"/api/games/{i}").status_code for i in ids] == [404, 404, 200, 200, 200]


def test_the_openapi_description_has_every_documented_route(client):
    docs = (Path(__file__).parents[2] / "docs/page.md").read_text(encoding="utf-8")
    paths = client.get("/api/openapi.json").json()["paths"]
    assert set(paths) == set(re.findall(r"`(?:GET|POST) (\S+)`", docs))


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


@pytest.mark.parametrize(
    ("owner", "name", "large"),
    [
        (Hints, "_easy", "hints?theirs=" + "(c)(a)(t)+" * 200),
        (page, "solve_answer", "solve?limit=1000&risk=1&theirs=" + "(c)(a)(t)+" * 200),
        (Solver, "stealable", "stealable?layouts=1&words=" + "ndandandandanda+" * 20),
        (WordGraph, "read_node", "graph?word=ten&add=2&limit=1000"),
        (Hints, "_easy", "hints?theirs=dog"),  # It is large only by surprise.
    ],
    ids=lambda value: str(value)[:20],
)
def test_small_requests_are_answered_while_large_ones_are_stuck(monkeypatch, owner, name, large):
    stuck, may_go_on, real = threading.Event(), threading.Event(), getattr(owner, name)
    crowd = 1 if large.endswith("dog") else 50

    def first_sticks(*args, **named):
        if not stuck.is_set():
            stuck.set()
            may_go_on.wait()
        if may_go_on.is_set():
            raise OptionError("it went on.")
        return real(*args, **named)

    monkeypatch.setattr(owner, name, first_sticks)
    app = create_app(Solver(engine="plain"))
    with TestClient(app, base_url="http://localhost") as client, ThreadPoolExecutor(60) as clients:
        try:
            waiting = [clients.submit(client.get, f"/api/{large}") for _ in range(crowd)]
            assert stuck.wait(60)
            for small in ("api/hints?beans=s&theirs=cat", "api/solve?beans=cat", "api/beans", ""):
                assert clients.submit(client.get, f"/{small}").result(60).status_code == 200
            assert not all(request.done() for request in waiting)
        finally:
            may_go_on.set()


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
