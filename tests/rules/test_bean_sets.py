import string

import brute
import pytest
from conftest import DATA

from jabuka_solver import BeanSetError, Solver
from jabuka_solver.rules.bean_files import load_bean_set


@pytest.mark.parametrize(("name", "kinds"), [("standard", 25), ("printed", 28)])
def test_a_built_in_set_shares_out_the_alphabet_among_a_hundred_beans(name, kinds):
    bean_set = load_bean_set(name)
    assert len(bean_set.kinds) == kinds
    assert sum(kind.in_bag for kind in bean_set.kinds) == 100
    assert set(bean_set.kind_of) - bean_set.doubles == set(string.ascii_lowercase)
    assert bean_set.estimated


@pytest.mark.parametrize("beans", brute.SETS)
def test_each_set_has_the_kinds_and_counts_that_brute_force_writes_out(beans):
    assert {str(kind): kind.in_bag for kind in load_bean_set(beans.option).kinds} == beans.counts


def test_a_set_in_format_1_still_opens_whole():
    bean_set = load_bean_set(DATA / "bean-set-format-1.toml")
    assert (bean_set.name, bean_set.blanks, len(bean_set.kinds)) == ("printed", 8, 28)
    assert bean_set.kinds[bean_set.kind("w")] == (("e", "m", "w"), 15, "chart")


def test_an_owner_can_edit_the_printed_set(jabuka, tmp_path):
    text = jabuka("beans", "--toml").out.replace('["z"]', '["z", "zz"]')
    (tmp_path / "mine.toml").write_text(text)
    assert jabuka("beans", "--set", tmp_path / "mine.toml").status == 2
    text = text.replace('["z", "zz"]', '["zz"]')
    (tmp_path / "mine.toml").write_bytes(text.encode("utf-16"))
    assert list(Solver(["fizz"], bean_set=tmp_path / "mine.toml").makeable("f i zz")) == ["fizz"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kinds = [", "not valid TOML"),
        ("", "kinds is missing"),
        ("kinds = []", "kinds is empty"),
        ("format = 2", "Upgrade"),
        ("beans = 1", 'key "beans" is unknown'),
        ("kinds = [1]", "entry 1 of kinds, write a table"),
        ('kinds = [{faces = ["a"]}]', "count is missing"),
        ('kinds = [{faces = ["a"], count = -1}]', "count must be a whole number"),
        ('kinds = [{faces = ["a"], count = true}]', "count must be a whole number"),
        ('kinds = [{faces = "a", count = 1}]', "faces must be a list"),
        ('kinds = [{faces = ["abc"], count = 1}]', "one or two letters"),
        ('kinds = [{faces = ["a"], count = 1}, {faces = ["A"], count = 1}]', "entry 1 has already"),
        ('blanks = 9\nkinds = [{faces = ["a"], count = 1}]', "the limit is 8"),
    ],
)
def test_a_mistake_gets_its_key_and_its_reason(tmp_path, text, cause):
    (tmp_path / "set.toml").write_text(text)
    with pytest.raises(BeanSetError, match=cause):
        load_bean_set(tmp_path / "set.toml")
