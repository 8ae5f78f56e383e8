"""The parts that several of the page's questions have: a position, house rules, a record."""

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
from ...rules.position import Position, limit_laid_words
from ..listing import Json

ON_A_TABLE: dict[str, Shape] = {"position": POSITION, "rules": RULES}


def with_rules(engine: Engine, rules: Json | None) -> Engine:
    """The engine for the house rules that the player chose, if any."""
    if rules is None:
        return engine
    return _sharing(engine, engine.bean_set, read_house_rules(**rules))


def read_table(engine: Engine, asked: Json) -> tuple[Engine, Position]:
    limit_laid_words(len(asked["position"]["laid"]))
    position = position_from_data(asked["position"], engine.bean_set)
    return with_rules(engine, asked["rules"]), position


def read_game(engine: Engine, stored: object, from_file: bool = False) -> tuple[Engine, Record]:
    """A record, and an engine for its beans and house rules. The site can build no other index."""
    record = read_record(parse_json(stored) if isinstance(stored, str) else stored)
    bean_set = record.bean_set(engine.bean_set)
    if [kind.faces for kind in bean_set.kinds] != [kind.faces for kind in engine.bean_set.kinds]:
        raise RecordError(
            f"its beans are those of the set {bean_set.name}, and this page has others. "
            "Open it on a page with that set, or in the terminal."
        )
    # A table where nothing has happened yet may as well have the page's words.
    if from_file or record.data["kind"] != "real_game" or record.data["events"]:
        engine = _narrowed(engine, page_vocab(engine, record.data, from_file))
    data = bean_set_to_data(bean_set)
    same = data == bean_set_to_data(engine.bean_set)
    bean_set = engine.bean_set if same else _bean_set(json.dumps(data))
    return _sharing(engine, bean_set, record.rules(engine.rules)), record


@lru_cache(maxsize=8)
def _narrowed(engine: Engine, vocab: str) -> Engine:
    if vocab == engine.judge_vocab:
        return engine
    return engine.with_words(engine.setup.lists, vocab, engine.setup.offensive)


@lru_cache(maxsize=8)
def _bean_set(text: str) -> BeanSet:
    return bean_set_from_data(json.loads(text), "stored")


@lru_cache(maxsize=8)
def _sharing(engine: Engine, bean_set: BeanSet, rules: HouseRules) -> Engine:
    """They are kept, since thinking takes a while to prepare for each engine."""
    if bean_set is engine.bean_set and rules == engine.rules:
        return engine
    return engine.sharing_index(bean_set, rules)
