import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles
from urllib.parse import urlencode, urlsplit

import pytest

from tests.serving import serving

from .draws import draw, laid_words


@pytest.mark.parametrize("route", ["solve", "hints"])
def test_eight_clients_at_once(benchmark, solvers, words, request, capsys, route):
    pools, laid = draw(50, 2, 15), laid_words(words, 6)
    totals = [len(solvers["numba"].solve(pool, theirs=laid[:3], mine=laid[3:])) for pool in pools]
    own_list = request.config.getoption("--words")

    def client(address):
        connection, times = http.client.HTTPConnection(address, timeout=60), []
        for pool, total in zip(pools, totals, strict=True):
            query = {"beans": pool, "theirs": laid[:3], "mine": laid[3:], "limit": 10}
            start = time.perf_counter()
            connection.request("GET", f"/api/{route}?{urlencode(query, doseq=True)}")
            assert json.load(connection.getresponse())["total"] == total
            times.append(time.perf_counter() - start)
        connection.close()
        return times

    def crowd(address):
        with ThreadPoolExecutor(8) as clients:
            return [seconds for times in clients.map(client, [address] * 8) for seconds in times]

    with serving("--vocab", "full", *(["--words", own_list] if own_list else [])) as url:
        client(urlsplit(url).netloc)
        times = benchmark.pedantic(crowd, (urlsplit(url).netloc,), rounds=1)
    benchmark.extra_info["p95_ms"] = p95 = 1000 * quantiles(times, n=20)[-1]
    with capsys.disabled():
        print(f"\n/api/{route}: 95th percentile {p95:.0f} ms")
