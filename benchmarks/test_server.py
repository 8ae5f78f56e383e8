import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

from jabuka_solver import Position, Solver
from jabuka_solver.cli.commands.serve import prepare
from jabuka_solver.game import Game, play_out
from jabuka_solver.game.records import game_record, position_to_data
from tests.helpers.serving import serving

from .draws import draw, laid_words

ROUTES = ("solve?", "page/tips", "solve?advise=1&")
JSON = {"Content-Type": "application/json"}
GIVEN_UP = 10  # questions, each of which the first client leaves without its answer


def test_eight_clients_at_once(benchmark, solvers, words, request, capsys):
    pools, laid = draw(50, 2, 15), laid_words(words, 6)
    on_table, solver = {"theirs": laid[:3], "mine": laid[3:]}, solvers["numba"]
    own_list = request.config.getoption("--words")

    def question(route, pool):
        """The request, and a check of its answer."""
        if route == "page/tips":
            position = Position.parse(pool, **on_table)
            best = str(solver.advise(position).tips[0].play.laid)
            body = json.dumps({"position": position_to_data(position), "rules": {}, "side": 0})
            sent = "POST", "/api/page/tips", body.encode(), JSON
            return sent, lambda answer: answer["plays"][0]["laid"] == best
        total = len(solver.solve(pool, **on_table))
        query = urlencode({"beans": pool, **on_table, "limit": 10}, doseq=True)
        return ("GET", f"/api/{route}{query}"), lambda answer: answer["total"] == total

    questions = {route: [question(route, pool) for pool in pools] for route in ROUTES}

    def client(route):
        connection, times = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60), []
        for sent, is_right in questions[route]:
            start = time.perf_counter()
            connection.request(*sent)
            assert is_right(json.load(connection.getresponse()))
            times.append(time.perf_counter() - start)
        connection.close()
        return times

    def p95_ms(route):
        with ThreadPoolExecutor(8) as clients:
            times = [seconds for each in clients.map(client, [route] * 8) for seconds in each]
        return 1000 * quantiles(times, n=20)[-1]

    def in_turns():
        rounds = [{route: p95_ms(route) for route in ROUTES} for _ in range(3)]
        return {route: median(each[route] for each in rounds) for route in ROUTES}

    prepare(solver)  # The server then finds its kernels in the cache, as after its first minute.
    with serving("--vocab", "full", *(["--words", own_list] if own_list else [])) as url:
        for route in ROUTES:
            client(route)
        p95 = benchmark.extra_info["p95_ms"] = benchmark.pedantic(in_turns, rounds=1)
    with capsys.disabled():
        for route, ms in p95.items():
            name, share = route.rstrip("?&"), ms / p95["solve?"]
            print(f"\n/api/{name}: 95th percentile {ms:.0f} ms, {share:.1f} of solve's")


def test_think_after_a_client_that_left(benchmark, capsys):
    game = Game(Solver(), seed=1)
    play_out(game, ["casual", "casual"])
    table = position_to_data(game.states[len(game.events) // 2].position)
    think = "tips", {"position": table, "rules": {}, "side": 0, "think": True}
    pieces = [{"game": game_record(game), "side": 0, "number": n} for n in range(GIVEN_UP)]
    left = {
        "nothing": [],
        "one Think": [think],
        f"{GIVEN_UP} Thinks": [think] * GIVEN_UP,
        "a review": [("examine", pieces[0])],
        f"{GIVEN_UP} reviews": [("examine", piece) for piece in pieces],
    }

    def send(question, details):
        connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=300)
        connection.request("POST", f"/api/page/{question}", json.dumps(details).encode(), JSON)
        return closing(connection)

    def answer(question, details):
        with send(question, details) as connection:
            response = connection.getresponse()
            assert response.status == 200
            return json.load(response)

    def seconds_after(questions):
        for each in questions:
            with send(*each):
                time.sleep(0.01)  # The server has read it by then.
        start = time.perf_counter()
        assert answer(*think) == alone
        return time.perf_counter() - start

    def in_turns():
        rounds = [{name: seconds_after(left[name]) for name in left} for _ in range(3)]
        return {name: median(each[name] for each in rounds) for name in left}

    with serving() as url:
        alone = answer(*think)
        answer("examine", pieces[0])
        seconds = benchmark.extra_info["seconds"] = benchmark.pedantic(in_turns, rounds=1)
    with capsys.disabled():
        for name, wait in seconds.items():
            times = wait / seconds["nothing"]
            print(f"\nThink, after a client left {name}: {wait:.2f} s, {times:.1f} times its own")
