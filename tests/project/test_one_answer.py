"""Text, JSON, CSV, the library, the API and the page give one answer to one question."""

import csv
import json
import random
import re

import pytest
from asking import ask
from fastapi.testclient import TestClient

from jabuka_solver import LaidWord, Position, Solver
from jabuka_solver.answers.views.wording import in_plain_words
from jabuka_solver.game.records import position_to_data
from jabuka_solver.solver import engine_of
from jabuka_solver.web.app import create_app

TABLES, LISTED = 200, 6
PLAY_LINE = r"^ *([+-]\d+)  (make|take|extend) (?:\w+ (\S+) → )?(\S+)"


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


@pytest.fixture(scope="module")
def client(solver):
    return TestClient(create_app(solver), base_url="http://localhost")


@pytest.fixture(scope="module")
def short_words():
    return Solver(vocab="common", engine="plain").words(length="3-5")


class Table:
    """One seeded table, as each way of asking names it."""

    def __init__(self, seed, solver, short_words):
        rng, bean_set = random.Random(seed), engine_of(solver).bean_set
        bag = [kind["faces"][0] for kind in solver.beans() for _ in range(kind["count"])]
        words = []
        for word in rng.sample(short_words, rng.randrange(4)):
            faces = rng.choice(list(bean_set.ways(word)))
            blanks = [i for i, face in enumerate(faces) if len(face) == 1 and rng.random() < 0.05]
            words.append(str(LaidWord(faces, blanks)))
        typed = {
            "beans": " ".join(rng.sample(bag, rng.randint(3, 7))),
            "theirs": " ".join(words[::2]),
            "mine": " ".join(words[1::2]),
            "blanks": rng.choice([0, 0, 0, 1]),
            "face_down": rng.choice([None, None, None, 0, 5]),
        }
        self.position = Position.parse(**typed)
        # Most are asked with no reach, since the defaults must agree too.
        self.reaches = {"their_reach": rng.choice(["child", "club"])} if seed % 4 == 0 else {}
        self.named = {k: v for k, v in (typed | self.reaches).items() if v not in (None, "")}
        options = (f"--{name.replace('_', '-')}={value}" for name, value in self.named.items())
        self.argv = ["solve", *options]


def as_printed(plays):
    return [(f"{p.swing:+}", p.action, str(p.source or ""), str(p.laid)) for p in plays]


def cells(row):
    def cell(value):
        return " ".join(map(cell, value)) if isinstance(value, list) else str(value)

    return {key: "" if value is None else cell(value) for key, value in row.items()}


def same_rows(text, rows):
    keys = [key for key in rows[0] if key not in ("twists", "threat")] if rows else []
    read = [{key: row[key] for key in keys} for row in csv.DictReader(text.splitlines())]
    return read == [cells({key: row[key] for key in keys}) for row in rows]


@pytest.mark.parametrize("seed", range(TABLES))
def test_plays_tips_threats_and_risks_agree(seed, solver, client, jabuka, short_words):
    table = Table(seed, solver, short_words)
    position, reaches = table.position, table.reaches
    plays = solver.solve(position)
    risks = [solver.risk(play, position, **reaches) for play in plays[:LISTED]]
    advice = solver.advise(position, **reaches)
    for tip in advice.tips:
        assert tip.threat == solver.risk(tip.play, position, **reaches).worst

    def command(*more):
        ran = jabuka(*table.argv, *more)
        assert ran.status == 0, ran.err
        return ran.out

    def rows(answer):
        return [{k: v for k, v in row.items() if k != "wins"} for row in answer["plays"]]

    listing = ["--limit", LISTED, "--risk"]
    answer = json.loads(command(*listing, "--advise", "--json"))
    assert (answer["total"], rows(answer)) == (len(plays), [risk.to_dict() for risk in risks])
    assert answer | advice.to_dict() == answer
    asked = table.named | {"limit": LISTED, "risk": True, "advise": True}
    assert client.get("/api/solve", params=asked).json() == answer
    tips_csv = command("--advise", "--csv")
    assert same_rows(tips_csv, answer["advice"])
    threats = [str(tip.threat.laid) if tip.threat else "" for tip in advice.tips]
    assert [row["threat"] for row in csv.DictReader(tips_csv.splitlines())] == threats

    safe = ["--limit", LISTED, "--sort", "safe"]
    safest = list(zip(solver.safest(plays, position, **reaches), range(LISTED), strict=False))
    safest = [risk for risk, _ in safest]
    assert rows(json.loads(command(*safe, "--json"))) == [risk.to_dict() for risk in safest]
    assert same_rows(command(*safe, "--csv"), [risk.to_dict() for risk in safest])
    text = re.sub(r"(?m)^( wins| ties|loses)", "", command(*safe))
    assert re.findall(PLAY_LINE, text, re.M) == as_printed(risk.play for risk in safest)
    told = re.findall(r"risk: ([\d,]+) .*?worst\s+(\S+)\s+\S+\s+net ([+-]\d+)", text, re.S)
    at_risk = [risk for risk in safest if risk.worst]
    assert told == [(f"{r.takes:,}", str(r.worst.laid), f"{r.net:+}") for r in at_risk]

    # A screen chooses among the tips, and may reach past the tenth for the best take.
    screen = command()
    shown = re.findall(PLAY_LINE, screen, re.M)
    first_ten = as_printed(tip.play for tip in advice.tips)
    assert shown[:1] == first_ten[:1]
    assert [line[1] for line in shown if line not in first_ten] in ([], ["take"])
    for tip, line in zip(advice.tips, first_ten, strict=True):
        assert line not in shown or tip.reason in " ".join(screen.split())

    on_page = {"position": position_to_data(position), "rules": {}, "side": 0}
    cards = ask(solver, "tips", **on_page, **reaches, limit=10)["plays"]
    assert [card["laid"] for card in cards] == [str(tip.play.laid) for tip in advice.tips]
    for card, tip in zip(cards, advice.tips, strict=True):
        assert card["why"].endswith(in_plain_words(tip.why))
    few = [card["laid"] for card in ask(solver, "tips", **on_page, **reaches)["plays"]]
    assert few[:1] == [line[3] for line in shown[:1]] and {line[3] for line in shown} <= set(few)
    if position.face_down:
        cards = ask(solver, "plays", **on_page, limit=LISTED)["plays"]
        fit = [play for play in plays[: 3 * LISTED] if engine_of(solver).volunteers(play.word)]
        assert [card["laid"] for card in cards] == [str(play.laid) for play in fit[:LISTED]]
