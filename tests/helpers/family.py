"""A family at the Table view, who play, slip and correct at random."""

from asking import Held, ask

from jabuka_solver.solver import engine_of

WORDS = ["pond", "ponds", "dot", "pot", "stop", "post", "posted", "zzz", "bongo", "wood", "and"]
NAMES = ["Ann", "Bo & Cy", "Zoë 🐝", "a=b?c#d", "<b>", "You", "1.5 + 2", "50%", "Gran", "Pa"]
FACES = [*"pondsteabgw" * 3, "nd", "po", "ng", "bo", "go", "wo", "od"]


def random_table(solver, dice):
    rules = {"min_length": dice.choice([3, 3, 4])}
    rules |= {rule: dice.random() < 0.3 for rule in ("ends_only", "no_plurals")}
    held = Held(solver, names=dice.sample(NAMES, dice.choice([2, 2, 3, 4])), rules=rules)
    assert set(FACES) <= set(engine_of(solver).bean_set.kind_of)
    return held


def act(held, dice, leave_out=()):
    """One act, with the answer to any question that it raises. It gives the act's first move."""
    move = dice.choice([move for move in _moves(held, dice) if move["action"] not in leave_out])
    if move["action"] == "change" and dice.random() < 0.5 and held.view["can_change"]:
        word = held.send(move)["question"]["word"]
        move = {"action": "call", "side": _any_side(held, dice), "text": word, "instead": True}
    if (question := held.send(move)["question"]) and dice.random() < 0.9:
        held.choose(dice.choice(question["plays"] + question["overrulings"]))
    return move


def _any_side(held, dice):
    return dice.randrange(len(held.view["sides"]))


def _moves(held, dice):
    side, names = _any_side(held, dice), [each["name"] for each in held.view["sides"]]
    spare = dice.choice([name for name in NAMES if name not in names])
    parts = [
        {"action": "rename", "side": side, "text": spare},
        {"action": "blanks", "side": side, "number": dice.randrange(3)},
        {"action": "type_words", "side": side, "text": " ".join(dice.sample(WORDS, 2))},
    ]
    moves = [
        *[{"action": "flip", "bean": dice.choice(FACES)}] * 8,
        *[{"action": "call", "side": side, "text": dice.choice(WORDS)}] * 6,
        *[{"action": "change"}] * 6 * held.view["can_change"],
        {"action": "together", "parts": dice.sample(parts, dice.randint(1, 3))},
    ]
    if dice.random() < 0.3:
        moves += [{"action": "names", "names": [*names, spare]}, {"action": "end"}]
    moves += [each["move"] for each in held.view["giving_back"][:1]]
    if pool := held.view["pool"]:
        moves.append({"action": "remove", "bean": dice.choice(pool)["face"]})
    if words := held.view["position"]["laid"]:
        word = dice.choice(words)
        sheet, on = ask(held.solver, "define", word=word["laid"]), {"from": word["laid"]}
        on["side"] = word["owner"]
        moves += [
            *[on | {"action": "correct", "laid": dice.choice(sheet["ways"])["laid"]}] * 2,
            on | {"action": "correct", "laid": dice.choice(sheet["blank_swapped"]) or on["from"]},
            on | {"action": "give", "side": side, "owner": word["owner"]},
            on | {"action": dice.choice(["put_back", "put_back", "lift"])},
        ]
    return moves
