"""`jabuka site` in real Chromium: the same answers as the server, offline, and through updates."""

import json
import os
import random
import threading
import urllib.error
import urllib.request
from collections import Counter
from functools import partial

import pytest
from asking import in_pieces
from bags import bag_with
from conftest import DATA
from playwright.sync_api import expect
from reviewed_games import as_the_page_has_it, as_the_terminal_has_it
from site_browser import ask, send_all, visit, wait_for
from sites import built_site, deploy, hosting

from jabuka_solver import Position, Solver
from jabuka_solver.advice.tips import percent
from jabuka_solver.answers.questions import QUESTIONS, reply
from jabuka_solver.game import Game, play_out, save
from jabuka_solver.game.match import after_events
from jabuka_solver.game.records import game_record, position_to_data
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.rules.house import HouseRules
from jabuka_solver.web.site.building import POLICY

pytestmark = [pytest.mark.browser, pytest.mark.process]

NEWER = ("--min-length", "4")  # the options of a second version
# How many the site and the terminal both think about. A full check has 50 and 10.
TABLES = int(os.environ.get("JABUKA_SITE_TABLES", 2))
GAMES = int(os.environ.get("JABUKA_SITE_GAMES", 1))


@pytest.fixture
def context(browser):
    context = browser.new_context(viewport={"width": 390, "height": 800})
    context.set_default_timeout(60_000)
    faults = []
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    yield context
    context.close()
    assert not faults


@pytest.fixture
def page(context):
    return context.new_page()


def tips(page, beans, reach="family"):
    view = ask(page, "table", link={"beans": beans, "theirs": "", "mine": "", "their_blanks": 0})
    on_table = {key: view["view"][key] for key in ("position", "rules")}
    return [card["word"] for card in ask(page, "tips", side=0, reach=reach, **on_table)["plays"]]


def shortest_word(page):
    """The house rule that the page's files have, and the one that its Python has."""
    setup = page.evaluate("fetch('setup.json').then((response) => response.json())")
    return setup["rules"]["min_length"], ask(page, "table")["view"]["rules"]["min_length"]


def stored_count(page):
    return page.evaluate(
        """async () => {
          const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
          return (await Promise.all(stores.map((store) => store.keys()))).flat().length;
        }"""
    )


def seeded_positions(solver, count):
    """Positions from all through some games, in which any side plays any of the biggest plays."""
    rng, positions = random.Random(14), []
    while len(positions) < count:
        game = Game(solver, rng.randint(2, 4), seed=rng.randrange(10**6))
        while game.phase == "playing":
            positions.append(game.position)
            side = rng.randrange(len(game.position.names))
            plays = solver.solve(game.position, side=side, max_length=6)[:30]
            if plays and rng.random() < 0.7:
                game.call(side, rng.choice(plays))
            else:
                game.agree(next(s for s in range(len(game.teams)) if s not in game.agreed))
    return positions[:count]


def seeded_questions(solver):
    rng = random.Random(14)
    for number, position in enumerate(seeded_positions(solver, 200)):
        rules = HouseRules(rng.choice([3, 3, 4]), rng.random() < 0.2, rng.random() < 0.2)._asdict()
        side = rng.randrange(len(position.names))
        table = {"position": position_to_data(position), "rules": rules, "side": side}
        yield "tips", table | {"reach": list(REACHES)[number % len(REACHES)]}
        if number % 10 == 0 and position.words:
            laid = rng.choice(position.words).laid
            yield "plays", table | {"search": rng.choice(["", "e", laid.word])}
            yield "judge", table | {"word": f"{laid.word}s"}
            yield "define", {"word": str(laid)}
            yield "explore", {"word": str(laid), "rules": rules}
            yield "takes", {"word": str(laid), "rules": rules, "skip": 30, "search": "e"}
    moves = [{"action": "type_beans", "text": "c a t s o"}, {"action": "call", "text": "cat"}]
    yield "table", {"names": ["Zoë", "李", "🙂"], "moves": moves}
    for name in ("game-format-1.json", "position-format-1.json", "toy.txt"):
        yield "open", {"hex": (DATA / name).read_bytes().hex()}
    yield "guided", {"step": 10, "text": "sun"}
    yield "puzzle", {"seed": 1, "level": "easy", "move": {}}
    yield from spelling_questions(solver)
    # A site skips a card for other beans, which the server can play.
    stored = (DATA / "progress-format-1.json").read_text().replace("printed", "standard")
    padded = stored + " " * 2_100_000  # past the limit of the other questions
    yield "progress", {"progress": padded, "now": "2026-01-06T00:00:00Z", "today": "2026-01-06"}
    yield "explore", {"word": "two words"}
    yield "tips", {}


def spelling_questions(solver):
    for text in ("Week 3:\n1. Friend.\n2. café\n3. can't", '["cat", "dog"]', "a|b\n-|-\ncat|2"):
        yield "spellings", {"text": text}
    for column in (None, "2", "all"):
        yield "spellings", {"text": "hot\tcold\nbig\tsmall", "column": column}
    asked = [{"word": word, "seed": 1} for word in ("because", "off", "freind")]
    yield from (("focus", details) for details in asked)
    made = [json.loads(reply(solver, "focus", json.dumps(each)).text) for each in asked[:2]]
    yield "sheet", {"puzzles": [each["puzzle"] for each in made]}
    yield "bag", {"bean_set": bag_with()}
    yield "table", {"bag": bag_with()}


def practice_game(solver):
    """Each question of a whole game and some of its review. The first tip is always followed."""
    asked = {"robot": "casual", "seed": 14}
    while True:
        yield "practice", asked
        answer = json.loads(reply(solver, "practice", json.dumps(asked)).text)
        view, move = answer["view"], {"action": "pass"}
        assert not answer["error"]
        if view["phase"] == "over":
            for side in (0, 1):
                yield "review", {"game": answer["game"], "side": side}
                yield "examine", {"game": answer["game"], "side": side, "number": 5}
            return
        table = {"position": view["position"], "rules": view["rules"], "side": 0}
        advice = json.loads(reply(solver, "tips", json.dumps(table)).text)
        if view["phase"] == "playing" and advice["plays"] and not advice["heading"]:
            [move] = advice["plays"][0]["moves"]
        asked = {"game": answer["game"], "moves": [move]}


def post(url, question, details):
    headers = {"Content-Type": "application/json"}
    request = urllib.request.Request(
        f"{url}api/page/{question}", json.dumps(details).encode(), headers
    )
    try:
        with urllib.request.urlopen(request, timeout=120) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read().decode()


def test_the_server_and_the_site_give_the_same_json(page, server, site):
    solver = Solver(engine="plain")
    asked = [*seeded_questions(solver), *practice_game(solver)]
    page.goto(site)
    in_site = send_all(page, asked)
    for question, answer in zip(asked, in_site, strict=True):
        assert answer == post(server, *question), question
    answered = Counter(
        q for (q, _), (status, _) in zip(asked, in_site, strict=True) if status == 200
    )
    assert answered["tips"] == 200 and answered["practice"] > 10
    assert answered.keys() == QUESTIONS.keys()
    assert {status for status, _ in in_site} == {200, 400}


def robots_game(solver, seed):
    """Every side is dealt blanks, and the greedy robot spends them at once."""
    game = Game(solver, 3 if seed % 4 == 3 else 2, seed=seed)
    play_out(game, ["expert", "greedy", "casual"][: len(game.teams)])
    return game


def test_the_site_and_the_terminal_give_the_same_tips_with_think(page, site, jabuka, tmp_path):
    solver, rng, blanks = Solver(engine="plain"), random.Random(26), Counter()
    page.goto(site)
    for seed in range(TABLES):
        game, reach = robots_game(solver, seed), ("family", "child", "club")[seed % 3]
        game = after_events(game, rng.randrange(len(game.events) * 9 // 10))
        save(game, path := tmp_path / f"{seed}.json", position_only=True)
        options = "--position", path, "--think", "--reach", reach, "--json"
        advice = json.loads(jabuka("solve", *options).out)["advice"]
        table = {"position": position_to_data(game.position), "rules": {}, "side": 0}
        asked = table | {"reach": reach, "think": True, "limit": 10}
        answer = ask(page, "tips", **asked)
        assert answer == json.loads(reply(solver, "tips", json.dumps(asked)).text)
        for card, tip in zip(answer["plays"], advice, strict=True):
            assert card["laid"] == tip["laid"]
            if game.position.face_down:
                assert card["why"].startswith(f"Wins {percent(tip['win_chance'])} ")
        laid = sum(len(word.laid.blanks) for word in game.position.words)
        blanks.update(held=sum(game.position.blanks), laid=laid)
    assert blanks["held"] and blanks["laid"]


@pytest.mark.parametrize("seed", range(GAMES))
def test_the_site_and_the_terminal_give_the_same_review(page, site, jabuka, tmp_path, seed):
    game, side = robots_game(Solver(engine="plain"), seed), 1 - seed % 2
    save(game, path := tmp_path / "game.json")
    in_terminal = json.loads(jabuka("review", path, "--side", side + 1, "--json").out)
    page.goto(site)
    in_site = in_pieces(partial(ask, page), game=game_record(game), side=side)
    assert as_the_page_has_it(in_site) == as_the_terminal_has_it(in_terminal)
    assert any(word.laid.blanks for word in game.position.words)


def test_a_question_that_is_given_up_before_its_turn_never_starts(page, site):
    page.goto(site)
    outcomes = page.evaluate(
        """async () => {
          const { send } = await import("./site/python.js");
          const askers = [0, 1, 2].map(() => new AbortController());
          const answers = askers.map(({ signal }) => send("define", '{"word": "cat"}', signal));
          await new Promise((done) => setTimeout(done));
          askers[1].abort();
          return (await Promise.allSettled(answers)).map(({ status }) => status);
        }"""
    )
    assert outcomes == ["fulfilled", "rejected", "fulfilled"]


def test_a_think_lets_other_questions_in_and_stops_when_it_is_given_up(page, site):
    page.goto(site)
    table = position_to_data(Position.parse("s t a r e ?", theirs="(c)(a)(t)"))
    asked = {"position": table, "rules": {}, "side": 0}
    ask(page, "tips", **asked)  # It fetches the nodes.
    outcomes = page.evaluate(
        """async (text) => {
          const { send } = await import("./site/python.js");
          const [asker, order] = [new AbortController(), []];
          const thinking = send("tips", text, asker.signal).then((got) => order.push(got.status));
          await new Promise((done) => setTimeout(done));
          order.push((await send("define", '{"word": "cat"}')).status);
          asker.abort();
          await thinking;
          return order;
        }""",
        json.dumps(asked | {"think": True}),
    )
    assert outcomes == [200, None]


def test_one_visit_fetches_under_14_mb_and_then_all_works_offline(context, page):
    site, sent = built_site(), []
    with hosting(site, sent=sent) as url:
        visit(page, url)
        assert tips(page, "a o nd r m")[0] == "random"
        assert context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    assert sum(size for _, size in sent) < 14_000_000
    assert [name for name, times in Counter(name for name, _ in sent).items() if times > 1] == []

    context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.close()
    page = context.new_page()
    visit(page, f"{url}?beans=a+o+nd+r+m")
    page.locator("#table-tips button[data-laid='ra[nd]om']").first.click()
    expect(page.locator("#table-news")).to_contain_text("random", timeout=30_000)
    for reach in REACHES:
        assert tips(page, "a o nd r m t", reach)
    assert "lake" in ask(page, "define", word="pond")["definition"]

    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Think").click()
    expect(page.locator(".tip").first).to_contain_text("% of games", timeout=60_000)
    game = ask(page, "practice", robot="master", seed=1)["game"]
    passed = ask(page, "practice", game=game, moves=[{"action": "pass"}])
    assert passed["view"]["robot_thinks"] and passed["game"]["events"]
    review = in_pieces(partial(ask, page), game=passed["game"], side=0)
    assert 0 < review["steps"][0]["moment"]["played"]["chance"] < 1


def test_the_table_is_drawn_while_pythons_files_are_held_back(page):
    let_go, sent = threading.Event(), []
    with hosting(
        built_site(), allow=lambda name: "packed/" not in name or let_go.wait(90), sent=sent
    ) as url:
        try:
            page.goto(url)
            expect(page.locator("#keypad button").first).to_be_visible(timeout=30_000)
            expect(page.locator("#table-board")).to_contain_text("Opponent")
            assert not any("packed/" in name for name, _ in sent)
        finally:
            let_go.set()
        assert tips(page, "a o nd r m")


def test_a_failed_download_is_told_in_plain_words_and_tried_again(page):
    refused = {"packed/wasm", "packed/nodes"}
    with hosting(built_site(), allow=lambda name: name.split("-")[0] not in refused) as url:
        page.goto(url)
        failure = (0, "Part of the game could not be downloaded. Check the internet connection.")
        assert send_all(page, [("table", {})]) == [failure]
        refused.remove("packed/wasm")
        view = ask(page, "table")["view"]
        table = {"position": view["position"], "rules": view["rules"], "side": 0}
        assert send_all(page, [("tips", table)]) == [failure]
        refused.clear()
        assert tips(page, "a o nd r m")


def test_it_works_with_no_service_worker_and_no_storage(page, site):
    """As on plain HTTP. Under another name, the loopback host does not count as secure."""
    page.goto(site.replace("127.0.0.1", "table.test"))
    assert not page.evaluate("isSecureContext")
    page.evaluate("import('./site/offline.js').then((module) => module.keepOffline({}))")
    assert tips(page, "a o nd r m")


# It stands before the worker's own script, and notes what each WebAssembly module offers.
SPY = """self.offered = [];
const note = (instance) => (offered.push(...Object.keys(instance.exports)), instance);
const { Instance, instantiate } = WebAssembly;
WebAssembly.Instance = new Proxy(Instance, { construct: (_, all) => note(new Instance(...all)) });
WebAssembly.instantiate = async (...all) => {
  const made = await instantiate(...all);
  note(made.instance ?? made);
  return made;
};"""


@pytest.mark.parametrize(
    ("agent", "platform", "fingers", "is_safe"),
    [
        ("iPhone; CPU iPhone OS 18_3 like Mac OS X", "iPhone", 5, False),
        ("Macintosh; Intel Mac OS X 10_15_7", "MacIntel", 5, False),  # an iPad
        ("Macintosh; Intel Mac OS X 10_15_7", "MacIntel", 0, True),
    ],
)
def test_python_runs_without_wasm_gc_on_ios(browser, site, agent, platform, fingers, is_safe):
    device = {
        "userAgent": f"Mozilla/5.0 ({agent})",
        "platform": platform,
        "maxTouchPoints": fingers,
    }
    mocks = json.dumps({name: {"value": value} for name, value in device.items()})
    script = SPY + (built_site() / "site" / "worker.js").read_text()
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(f"Object.defineProperties(navigator, {mocks})")
        context.route(
            "**/site/worker.js", lambda it: it.fulfill(body=script, content_type="text/javascript")
        )
        page = context.new_page()
        page.goto(site)
        assert tips(page, "a o nd r m")[0] == "random"
        with_gc = {"JsvError_Check", "trampoline_call"}
        assert with_gc & set(page.workers[0].evaluate("offered")) == (with_gc if is_safe else set())


def test_an_update_is_whole_or_not_at_all(context, page, tmp_path):
    old, new, folder = built_site(), built_site(*NEWER), tmp_path / "host"
    sent, refused = [], set()
    with hosting(deploy(old, folder), sent=sent, allow=lambda name: name not in refused) as url:
        visit(page, url)
        count = stored_count(page)
        deploy(new, folder)
        sent.clear()

        # It is cut short at its last file.
        refused.add("site/version.js")
        page.evaluate(
            """async () => {
              const registration = await navigator.serviceWorker.ready;
              await registration.update();
              while (registration.installing) await new Promise((done) => setTimeout(done, 20));
            }"""
        )
        assert stored_count(page) > count
        assert not page.evaluate("'switchTo' in window")
        visit(page, url)
        assert shortest_word(page) == (3, 3)

        refused.clear()
        visit(page, url)
        wait_for(page, "switchTo")
        other_tab = context.new_page()
        visit(other_tab, url)
        assert shortest_word(other_tab) == (3, 3)

    fetched = [name for name, _ in sent if name != "service-worker.js"]
    changed = ["packed/choices", "setup.json", "site/version.js"]
    assert sorted(name.split("-")[0] for name in fetched) == changed
    with page.expect_navigation(), other_tab.expect_navigation():
        page.evaluate("switchTo()")
    other_tab.close()
    assert shortest_word(page) == (4, 4)
    assert stored_count(page) == count


def test_a_version_that_has_lost_its_files_gives_way_to_the_hosts(page, tmp_path):
    """Another program on the same host may clear every store."""
    with hosting(deploy(built_site(), tmp_path / "host")) as url:
        visit(page, url)
        page.evaluate("caches.keys().then((names) => caches.delete(names[0]))")
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        deploy(built_site(*NEWER), tmp_path / "host")
        page.goto(f"{url}?beans=s#hints", wait_until="commit")
        expect(page.locator("#keypad button").first).to_be_attached(timeout=30_000)
        assert shortest_word(page) == (4, 4)


def test_two_sites_on_one_host_leave_each_other_alone(context, page, tmp_path):
    """One even lies inside the other's folder."""
    folder = deploy(built_site(), tmp_path / "host")
    deploy(built_site(*NEWER), folder / "club")
    with hosting(folder, "/") as url:
        visit(page, url)
        visit(page, f"{url}club/")
    context.new_cdp_session(page).send("Network.clearBrowserCache")
    for path, shortest in (("", 3), ("club/", 4)):
        visit(page, url + path)
        assert shortest_word(page) == (shortest, shortest)


def test_the_options_apply_and_the_policy_is_enough(page, tmp_path):
    (tmp_path / "allow.txt").write_text("tat\n")
    (tmp_path / "deny.txt").write_text("dot\n")
    settings = tmp_path / "settings.toml"
    settings.write_text('allow = "allow.txt"\ndeny = "deny.txt"\nno_plurals = true\n')
    options = ("--settings", settings, "--words", DATA / "toy.txt", "--set", DATA / "odd-set.toml")
    solver = Solver(
        DATA / "toy.txt",
        allow=tmp_path / "allow.txt",
        deny=tmp_path / "deny.txt",
        bean_set=DATA / "odd-set.toml",
        no_plurals=True,
        engine="plain",
    )
    asked = [("define", {"word": word}) for word in ("tat", "dot", "stand")]
    asked += [("table", {}), ("practice", {"seed": 1}), ("explore", {"word": "pond"})]
    # Only a host's own policy binds the worker.
    with hosting(built_site(*options), headers={"Content-Security-Policy": POLICY}) as url:
        page.goto(url)
        answers = send_all(page, asked)
    assert answers == [reply(solver, question, json.dumps(details)) for question, details in asked]
    allowed, denied, unknown, table = (json.loads(text) for _, text in answers[:4])
    assert not allowed["unlisted"] and "banned" in denied["unlisted"] and unknown["unlisted"]
    assert table["view"]["rules"]["no_plurals"]
