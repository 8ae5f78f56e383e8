import io
import json
import re
import socket
from pathlib import Path

import pytest
import segno
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from jabuka_solver import Solver
from jabuka_solver.cli.commands import serve
from jabuka_solver.web import held_games
from jabuka_solver.web.app import create_app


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
    page = (Path(__file__).parent.parent / "docs/page.md").read_text(encoding="utf-8")
    paths = client.get("/api/openapi.json").json()["paths"]
    assert set(paths) == set(re.findall(r"`(?:GET|POST) (\S+)`", page))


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
