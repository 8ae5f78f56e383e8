"""All that a program may rely on, as a list of plain facts, and the deal for a few seeds.

data/released.json holds what this printed for the last release. At a release, print it anew:
./run python tests/helpers/surface.py > tests/data/released.json
"""

import contextlib
import importlib
import inspect
import io
import json
import re

from fastapi.testclient import TestClient

import yubibo_sim.cli
from jabuka_solver import Solver, cli
from jabuka_solver.game import ROBOTS, Game, IllegalMove, Robot, play_out
from jabuka_solver.web.app import create_app

PACKAGES = ("jabuka_solver", "jabuka_solver.game", "yubibo_sim")
# Users are handed these, and do not construct them.
HANDED_OUT = ("Play", "Plays", "Risk", "Verdict", "Words", "IllegalMove")
INTERNAL_FIELDS = {"deal", "notes", "start"}  # of a Game
SEEDS = (0, 1, 2026, 2**32 + 5)


def public_values():
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in module.__all__:
            yield f"{package}.{name}", getattr(module, name)


def members(cls):
    """What a class itself offers, apart from what is marked as internal."""
    for base in cls.__mro__:
        if base.__module__.startswith(PACKAGES):
            for name in vars(base):
                member = getattr(cls, name, None)
                if not name.startswith("_") and not (member.__doc__ or "").startswith("Internal"):
                    yield name, member


def parameters(owner, function):
    """A new parameter must be optional and come last, or some fact here would change."""
    every = inspect.signature(function).parameters.values()
    every = [each for each in every if each.name != "self"]
    required = [each.name for each in every if each.default is each.empty]
    yield f"{owner} needs ({', '.join(required)})"
    for place, each in enumerate(every):
        yield f"{owner} takes {each.name}"
        if isinstance(each.default, int | float | str):
            yield f"{owner} takes {each.name} with the default {each.default!r}"
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{owner} takes {each.name} at place {place}"


def library():
    for path, value in public_values():
        yield path
        if inspect.isfunction(value):
            yield from parameters(path, value)
        if not inspect.isclass(value):
            continue
        if issubclass(value, Exception):
            yield from (f"{path} is a {base.__name__}" for base in value.__mro__[1:-2])
        elif value.__name__ not in HANDED_OUT:
            yield from parameters(path, value)
        if issubclass(value, tuple):
            yield f"{path} unpacks as {' '.join(value._fields)}"
        for name, member in members(value):
            yield f"{path}.{name}"
            if inspect.isfunction(member) or inspect.ismethod(member):
                yield from parameters(f"{path}.{name}", member)
    yield from (f"robot {name}" for name in ROBOTS)
    for name, value in instances().items():
        fields = {field for field in vars(value) if not field.startswith("_")}
        yield from (f"a {name} has {field}" for field in fields - INTERNAL_FIELDS)


def instances():
    """One of each class that sets its fields as it is made, and so does not show them itself."""
    solver, turns = Solver(["cat"], engine="plain"), []
    game = Game(solver, seed=1)
    play_out(game, [Robot("watcher", turns.append), "greedy"])
    return {
        "Game": game,
        "Turn": turns[0],
        "IllegalMove": IllegalMove("reason"),
    }


def printed(main, argv):
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with contextlib.redirect_stdout(out), contextlib.suppress(SystemExit):
        main(argv.split())
    return out.buffer.getvalue().decode()


def commands():
    names = re.findall(r"^    (\w+)", printed(cli.main, "--help"), re.M)
    helps = {f"jabuka {name}": printed(cli.main, f"{name} --help") for name in names}
    for name in ("play", "simulate"):
        helps[f"yubibo {name}"] = printed(yubibo_sim.cli.main, f"{name} --help")
    for command, text in helps.items():
        for line in re.findall(r"^  (-.*?)(?:  |$)", text, re.M):
            options = re.findall(r"(?<![\w\[])--?[a-z][\w-]*", line)
            yield from (f"{command} {option}" for option in options)
            for choices in re.findall(r"\{(.*?)\}", line):
                yield from (f"{command} {options[0]} {choice}" for choice in choices.split(","))


def routes():
    description = create_app(Solver(["cat"])).openapi()
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            every = route.get("parameters", [])
            required = [each["name"] for each in every if each["required"]]
            yield f"{method} {path} needs ({', '.join(required)})"
            for each in every:
                yield f"{method} {path} takes {each['name']}"
                if (default := each["schema"].get("default")) is not None:
                    yield f"{method} {path} takes {each['name']} with the default {default!r}"
    for body in ("NewGame", "Move"):
        keys = description["components"]["schemas"][body]["properties"]
        yield from (f"body {body} takes {key}" for key in keys)


def keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path} .{key}"
            yield from keys(inner, f"{path} .{key}")
    elif isinstance(value, list) and value:
        yield from keys(value[0], path)


def answers():
    for argv in (
        "solve s --theirs dot --risk --near",
        "check ponds --beans s --take pond",
        "check zzq",
        "stealable pond",
        "graph pond",
        "path pod ponds",
        "words",
        "beans",
        "simulate --games 1 --robots beginner,beginner",
    ):
        yield from keys(json.loads(printed(cli.main, f"{argv} --json")), f"jabuka {argv} gives")


def route_answers():
    client = TestClient(create_app(Solver(engine="plain")), base_url="http://localhost")
    for query in (
        "beans",
        "solve?beans=s&theirs=dot&risk=true",
        "hints?beans=sand&theirs=dot&mine=cat",
        "check?word=ponds&beans=s&take=pond",
        "check?word=zzq",
        "stealable?words=pond",
        "graph?word=pond",
        "define?word=pond",
        "solve?beans=th",
    ):
        yield from keys(client.get(f"/api/{query}").json(), f"get /api/{query} gives")
    game = client.post("/api/games", json={"robot": "greedy", "seed": 1}).json()
    yield from keys(client.get(f"/api/games/{game['id']}/hints").json(), "a game's hints give")
    for _ in range(3):
        yield from keys(game, "a game gives")
        game = client.post(f"/api/games/{game['id']}/moves", json={"word": None}).json()


def deal(seed):
    """The spill, every flip and a tie-break's draw, in a game where nobody plays."""
    game = Game(Solver(["cat"], engine="plain"), teams=[2, 1], seed=seed)
    spill = game.position
    while game.phase == "playing":
        game.agree(len(game.agreed))
    return {
        "spill": " ".join(spill.pool),
        "blanks": list(spill.blanks),
        "flips": " ".join(game.position.pool[len(spill.pool) :]),
        "tie_beans": [" ".join(beans) for beans in game.tie_beans.values()],
    }


def facts():
    return sorted({*library(), *commands(), *routes(), *answers(), *route_answers()})


if __name__ == "__main__":
    print(json.dumps({"facts": facts(), "deals": {seed: deal(seed) for seed in SEEDS}}, indent=1))
