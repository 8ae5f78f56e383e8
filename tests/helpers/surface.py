"""What the toolkit offers to programs today, and the deal for a seed.

data/released.json pins the part that the last release's docs showed. At a release, this prints the
rest, so that what the docs now show can be added: ./run python tests/helpers/surface.py
"""

import contextlib
import importlib
import inspect
import io
import json
import re
from pathlib import Path

from fastapi.testclient import TestClient

import yubibo_sim.cli
from jabuka_solver import Position, Solver, cli
from jabuka_solver.game import ROBOTS, Game, IllegalMove, Turn
from jabuka_solver.web.app import create_app

DATA = Path(__file__).parents[1] / "data"
RELEASED = json.loads((DATA / "released.json").read_text())
PACKAGES = ("jabuka_solver", "jabuka_solver.game", "yubibo_sim")


def parameters(function):
    """Each name, `name=default`, and `name@place` if it may be given by its place.

    `needs:` lists the required ones, so that a new parameter must be optional.
    """
    every = inspect.signature(function).parameters.values()
    every = [each for each in every if each.name != "self" and each.kind is not each.VAR_KEYWORD]
    yield "needs:" + ",".join(each.name for each in every if each.default is each.empty)
    for place, each in enumerate(every):
        yield each.name
        if isinstance(each.default, int | float | str):
            yield f"{each.name}={each.default!r}"
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{each.name}@{place}"


def library():
    solver = Solver(["cat"], engine="plain")
    # These set fields as they are made, which their classes do not show.
    made = Game(solver), Turn(solver, Position.parse("cat")), IllegalMove("reason")
    instances = {type(each): each for each in made}
    yield "ROBOTS", ROBOTS
    for package in PACKAGES:
        module = importlib.import_module(package)
        yield package, module.__all__
        for name in module.__all__:
            path, value = f"{package}.{name}", getattr(module, name)
            if inspect.isfunction(value):
                yield f"{path}()", parameters(value)
            elif inspect.isclass(value):
                yield from class_facts(path, value, instances.get(value, value))


def class_facts(path, cls, instance):
    members = [name for name in dir(instance) if not name.startswith("_")]
    yield path, members
    if issubclass(cls, Exception):
        yield f"{path} derives from", [base.__name__ for base in cls.__mro__[1:]]
    else:
        yield f"{path}()", parameters(cls)
    for name in members:
        member = getattr(cls, name, None)
        if inspect.isfunction(member) or inspect.ismethod(member):
            yield f"{path}.{name}()", parameters(member)


def printed(main, line):
    argv = [str(DATA / word) if word.endswith(".json") else word for word in line.split()]
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with contextlib.redirect_stdout(out), contextlib.suppress(SystemExit):
        main(argv)
    return out.buffer.getvalue().decode()


def options(help_text):
    """Each option, and `--option=choice` for each of its choices."""
    for line in re.findall(r"^  (-.*?)(?:  |$)", help_text, re.M):
        names = re.findall(r"(?<![\w\[])--[a-z][\w-]*", line)
        yield from names
        for choices in re.findall(r"\{(.*?)\}", line):
            yield from (f"{names[0]}={choice}" for choice in choices.split(","))


def commands():
    for name in re.findall(r"^    (\w+)", printed(cli.main, "--help"), re.M):
        yield f"jabuka {name}", options(printed(cli.main, f"{name} --help"))
    for name in ("play", "simulate"):
        yield f"yubibo {name}", options(printed(yubibo_sim.cli.main, f"{name} --help"))


def keys(value, path=""):
    """Each key, with those above it, as in `plays.word`. A list's first item stands for all."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield path + key
            yield from keys(inner, f"{path}{key}.")
    elif isinstance(value, list) and value:
        yield from keys(value[0], path)


def answers():
    for line in (
        "solve s --theirs dot --risk --near --json",
        "solve s --theirs dot --advise --json",
        "check ponds --beans s --take pond --json",
        "check zzq --json",
        "stealable pond --odds --json",
        "graph pond --json",
        "words --json",
        "words --pattern quiz --json",
        "words --twists dot --json",
        "simulate --games 1 --robots beginner,beginner --json",
        "review real-game-format-2.json --think 0 --json",
        "puzzle --seed 5 --count 1 --json",
    ):
        yield f"jabuka {line}", keys(json.loads(printed(cli.main, line)))


def route_parameters(route):
    every = route.get("parameters", [])
    yield "needs:" + ",".join(each["name"] for each in every if each["required"])
    for each in every:
        yield each["name"]
        yield f"{each['name']}={each['schema'].get('default')!r}"


def routes():
    app = create_app(Solver(engine="plain"))
    for path, methods in app.openapi()["paths"].items():
        for method, route in methods.items():
            yield f"{method.upper()} {path}", route_parameters(route)
    client = TestClient(app, base_url="http://localhost")
    for query in (
        "/api/solve?beans=s&theirs=dot&risk=true",
        "/api/solve?beans=th",
        "/api/check?word=ponds&beans=s&take=pond",
        "/api/check?word=zzq",
        "/api/stealable?words=pond",
        "/api/graph?word=pond",
        "/api/beans",
        "/api/define?word=pond",
    ):
        yield query, keys(client.get(query).json())


def offered():
    """The facts about each class, call, command, answer and route."""
    return {owner: list(facts) for owner, facts in (*library(), *commands(), *answers(), *routes())}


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


if __name__ == "__main__":
    for owner, facts in offered().items():
        pinned = RELEASED["facts"].get(owner, "").split()
        if rest := [fact for fact in facts if fact not in pinned]:
            print(f"{owner}: {' '.join(rest)}")
