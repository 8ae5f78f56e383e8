"""The parts that several of the page's questions have: a position, beans, house rules, a record."""

import json
from functools import lru_cache

from ...errors import RecordError
from ...game.own_words import page_vocab
from ...game.records import Record, position_from_data, read_record
from ...game.shapes import POSITION, RULES, Shape, parse_json
from ...hints.engine import Engine
from ...rules.bean_files import bean_set_from_data, bean_set_to_data
from ...rules.beans import BeanSet
from ...rules.house import HouseRules, read_house_rules
from ...rules.owners_bag import twists_in, with_twists
from ...rules.position import Position, limit_laid_words
from ..listing import Json

ON_A_TABLE: dict[str, Shape] = {"position": POSITION, "rules": RULES}
# A game keeps the beans that it began with, whatever bag the page has now.
ITS_BEANS: dict[str, Shape] = {"bean_set": dict}


def with_rules(engine: Engine, rules: Json | None) -> Engine:
    """The engine for the house rules that the player chose, if any."""
    if rules is None:
        return engine
    return _with(engine, None, read_house_rules(**rules))


def read_table(engine: Engine, asked: Json) -> tuple[Engine, Position]:
    limit_laid_words(len(asked["position"]["laid"]))
    if "bean_set" in asked:
        engine = with_beans(engine, bean_set_from_data(asked["bean_set"], "stored"))
    position = position_from_data(asked["position"], engine.bean_set)
    return with_rules(engine, asked["rules"]), position


def read_game(engine: Engine, stored: object, from_file: bool = False) -> tuple[Engine, Record]:
    """A record, and an engine for its beans and house rules."""
    record = read_record(parse_json(stored) if isinstance(stored, str) else stored)
    # A table where nothing has happened yet may as well have the page's words.
    if from_file or record.data["kind"] != "real_game" or record.data["events"]:
        engine = _narrowed(engine, page_vocab(engine, record.data, from_file))
    engine = with_beans(engine, record.bean_set(engine.bean_set))
    return _with(engine, None, record.rules(engine.rules)), record


def with_beans(engine: Engine, bean_set: BeanSet) -> Engine:
    """Only the unsure twists may differ, so that a server builds eight indexes at most."""
    data = bean_set_to_data(bean_set)
    if data == bean_set_to_data(engine.bean_set):
        return engine
    twisted = with_twists(engine.bean_set, twists_in(bean_set))
    if not (engine.can_use(bean_set) and bean_set.same_faces_as(twisted)):
        raise RecordError(
            f"its beans, of the set {bean_set.name}, twist in other ways than this page's. "
            "Open it on a page with that set or in the terminal, or start a new game."
        )
    return _with(engine, json.dumps(data), engine.rules)


@lru_cache(maxsize=8)
def _narrowed(engine: Engine, vocab: str) -> Engine:
    if vocab == engine.judge_vocab:
        return engine
    return engine.with_words(engine.setup.lists, vocab, engine.setup.offensive)


@lru_cache(maxsize=12)
def _with(engine: Engine, beans: str | None, rules: HouseRules) -> Engine:
    """They are kept, since thinking takes a while to prepare for each engine."""
    if beans is None:
        return engine if rules == engine.rules else engine.with_rules(engine.bean_set, rules)
    return engine.with_rules(bean_set_from_data(json.loads(beans), "stored"), rules)
