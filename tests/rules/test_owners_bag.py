import itertools
import tomllib

import numpy as np
import pytest
from bags import bag_with
from conftest import DATA, TOY
from hypothesis import given
from hypothesis import strategies as st

from jabuka_solver import BeanSetError, Position, Solver
from jabuka_solver.rules.bean_files import (
    bean_set_from_data,
    bean_set_text,
    bean_set_to_data,
    bean_set_to_toml,
    load_bean_set,
)
from jabuka_solver.rules.owners_bag import (
    as_counted,
    beyond_the_bag,
    twists_in,
    unsure_twists,
    with_kinds_of,
    with_twists,
)

STANDARD, PRINTED = load_bean_set("standard"), load_bean_set("printed")
COUNTS = st.lists(st.integers(0, 30), min_size=25, max_size=25).filter(any)
ANSWERS = st.tuples(st.booleans(), st.booleans(), st.booleans())


def test_the_unsure_twists_are_those_that_part_the_two_built_in_sets():
    assert [str(twist.rare) for twist in unsure_twists()] == ["c", "v", "x"]
    struck = with_twists(STANDARD, dict.fromkeys(unsure_twists(), False))
    assert struck.same_beans_as(PRINTED)
    assert with_twists(PRINTED, dict.fromkeys(unsure_twists(), True)).same_beans_as(STANDARD)


@given(COUNTS, ANSWERS)
def test_striking_twists_loses_no_bean_and_joining_them_gives_the_bag_back(counts, answers):
    bag, wanted = as_counted(STANDARD, counts, 8), dict(zip(unsure_twists(), answers, strict=True))
    struck = with_twists(bag, wanted)
    assert twists_in(struck) == wanted
    assert sum(struck.bag) == sum(counts)
    assert struck.estimated != all(answers)
    assert with_kinds_of(struck, STANDARD).same_beans_as(bag)


def test_a_set_of_other_beans_has_no_unsure_twist_and_fits_no_bag():
    odd = load_bean_set(DATA / "odd-set.toml")
    assert not twists_in(odd)
    assert with_kinds_of(STANDARD, odd) is None


@given(COUNTS, st.text(max_size=20))
def test_a_bag_is_read_back_from_its_toml(counts, name):
    data = bean_set_to_data(as_counted(STANDARD, counts, 3)) | {"name": f"our {name}"}
    bag = bean_set_from_data(data, "")
    assert tomllib.loads(bean_set_to_toml(bag)) == bean_set_to_data(bag)


@pytest.mark.parametrize("name", ["standard", "printed"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('["z"], count = 1', '["z"], count = 2'),
        ("blanks = 8", "blanks = 6"),
        ('["b", "g"]', '["b"]'),
        ("estimated = true", "estimated = false"),
    ],
)
def test_a_changed_set_never_has_a_built_in_name(tmp_path, name, old, new):
    path = tmp_path / f"{name}.toml"
    path.write_text(bean_set_text(name))
    assert load_bean_set(path).name == name
    for text in (bean_set_text(name), bean_set_text(name).replace(f'name = "{name}"', "")):
        path.write_text(text.replace(old, new))
        for _ in range(2):  # The second comes from the cache.
            assert load_bean_set(path).name == f"changed {name}"
    stored = tomllib.loads(bean_set_text(name).replace(old, new))
    assert bean_set_from_data(stored, "stored").name == f"changed {name}"


@pytest.mark.parametrize("name", ["standard", "printed"])
def test_the_rows_of_a_built_in_set_are_that_set(name):
    assert load_bean_set(Solver(TOY, bean_set=name).beans()) is load_bean_set(name)


def test_a_solver_takes_changed_rows():
    rows = Solver(TOY).beans()
    rows[0]["count"] = np.int64(0)
    rows[1] = {"bean": "f", "count": 3.0}
    solver = Solver(TOY, bean_set=iter(rows))
    assert [row["count"] for row in solver.beans()[:3]] == [0, 3, 7]
    assert all(row["estimated"] for row in solver.beans())
    assert solver.stealable("sad", odds=True)[0]["make_chance"] == 0
    assert "standard" not in repr(solver).partition(",")[2]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([], "rows as solver.beans"),
        (7, "rows as solver.beans"),
        ({"a": 8}, "rows as solver.beans"),
        ([{"faces": ["a"], "count": 1.5}], "in row 1, count must be a whole number"),
        ([{"faces": ["a"], "count": True}], "in row 1, count must be a whole number"),
        ([{"faces": ["a"], "count": float("nan")}], "count must be a whole number"),
        ([{"faces": ["a"], "count": 1, "counts": 2}], '"counts" is unknown'),
        ([{"count": 1}], "faces is missing"),
        (itertools.repeat({"bean": "a", "count": 1}), "List each face once"),
    ],
)
def test_rows_with_a_mistake_are_refused(rows, said):
    with pytest.raises(BeanSetError, match=said):
        Solver(TOY, bean_set=rows)


def test_a_table_is_beyond_the_bag_by_its_lettered_beans_of_any_face():
    assert beyond_the_bag(Position.parse("z", theirs="(z)oo"), STANDARD) is None
    table = Position.parse("z z pu", theirs="zoo po[nd]")
    assert beyond_the_bag(table, STANDARD) == "The table has 3 of z. We estimated 1."
    counted = bean_set_from_data(bag_with(), "")
    assert beyond_the_bag(table, counted) == "The table has 2 of nd/pu. Your bag has 1."
