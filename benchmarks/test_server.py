import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

from jabuka_solver import Position
from jabuka_solver.game.records import position_to_data
from tests.helpers.serving import serving

from .draws import draw, laid_words

ROUTES = ("solve?", "page/tips", "solve?advise=1&")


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
            sent = "POST", "/api/page/tips", body.encode(), {"Content-Type": "application/json"}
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

    with serving("--vocab", "full", *(["--words", own_list] if own_list else [])) as url:
        for route in ROUTES:
            client(route)
        p95 = benchmark.extra_info["p95_ms"] = benchmark.pedantic(in_turns, rounds=1)
    with capsys.disabled():
        for route, ms in p95.items():
            name, share = route.rstrip("?&"), ms / p95["solve?"]
            print(f"\n/api/{name}: 95th percentile {ms:.0f} ms, {share:.1f} of solve's")
