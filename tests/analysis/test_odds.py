import csv
import io
import json
import random
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod

import brute
import numpy as np
import pytest
from conftest import DATA, TOY

from jabuka_solver import JabukaError, Position, Solver
from jabuka_solver.cli.text.terminal import percent
from jabuka_solver.index.fast import takes as fast_takes
from jabuka_solver.index.takes import DRAWS, draw_pools
from jabuka_solver.rules.bean_files import load_bean_set
from jabuka_solver.rules.odds import flip_chance

TOY_LIST = ("--words", DATA / "toy.txt")
# The second has doubles that overlap, and no single bean for q.
CHARTS = ["o d/p n/u s a nd/pu od/po op/do", "a o/n d/p/s u oo nd/ta do/od qu"]


def bag_of(folder, counts, blanks=8):
    path = folder / "small.toml"
    kinds = (f"{{faces = {json.dumps(k.split('/'))}, count = {n}}}" for k, n in counts.items())
    path.write_text(f"blanks = {blanks}\nkinds = [{', '.join(kinds)}]\n")
    return brute.Beans(path, " ".join(f"{kind}:{count}" for kind, count in counts.items()))


def small_case(seed, folder):
    """A bag of about a dozen beans, words made from its faces, and some of them laid."""
    rng = random.Random(seed)
    kinds = CHARTS[seed % 2].split()
    sizes = {1: [1, 2, 2, 3], 2: [0, 1, 1, 2]}
    beans = bag_of(folder, {k: rng.choice(sizes[len(k.split("/")[0])]) for k in kinds}, blanks=2)
    faces = list(beans.kind_of)
    bag = brute.random_bag(rng, beans)
    short = ["".join(rng.sample(bag, 3)) for _ in range(6)]
    longer = [word + "".join(rng.choices(faces, k=rng.randint(1, 3))) for word in short * 3]
    words = sorted({*short, *longer, *(word + "s" for word in short[:2])})
    asked = dict.fromkeys(brute.random_laid(rng, short, beans) for _ in range(8))
    return rng, beans, words, list(asked)


def every_handful(counts):
    """Each choice of beans by kind, and in how many ways it can be picked."""
    for picked in product(*(range(count + 1) for count in counts.values())):
        handful = Counter(dict(zip(counts, picked, strict=True)))
        yield handful, prod(map(comb, counts.values(), picked))


def by_every_spill(word, beans):
    needs = [brute.kinds(faces, beans) for faces in brute.ways(word, beans)]
    spills = every_handful(beans.counts)
    good = sum(ways for face_up, ways in spills if any(need <= face_up for need in needs))
    return Fraction(good, 2 ** sum(beans.counts.values()))


def by_every_pool(old, words, beans, add, size, no_plurals, min_length):
    used, bag = brute.kinds(old.lettered, beans), Counter(beans.counts)
    if not used <= bag or old.blanks > 2:
        return None
    rest, barred = bag - used, {old.word, *([old.word + "s", old.word + "es"] * no_plurals)}
    size = min(size, rest.total())
    takers = [
        faces
        for word in set(words) - barred
        for faces in brute.ways(word, beans)
        if len(word) >= min_length and len(faces) <= len(old.faces) + add
        if brute.can_lay("take", faces, old, beans.first_faces * 9, 0, beans)
    ]
    good = 0
    for handful, ways in every_handful(rest):
        if handful.total() == size:
            pool = [kind.split("/")[0] for kind in handful.elements()]
            good += ways * any(brute.can_lay("take", new, old, pool, 0, beans) for new in takers)
    return good / comb(rest.total(), size)


@pytest.mark.parametrize("seed", range(12))
def test_make_chance_is_exactly_the_share_of_spills(seed, tmp_path):
    _, beans, words, _ = small_case(seed, tmp_path)
    rows = Solver(words, bean_set=beans.option, engine="plain").stealable(odds=True, pool=0)[::4]
    assert any(row["make_chance"] for row in rows)
    for row in rows:
        assert row["make_chance"] == float(by_every_spill(row["word"], beans))


@pytest.mark.parametrize("seed", range(40))
def test_take_chance_is_within_a_hundredth_of_the_share_of_pools(seed, tmp_path):
    rng, beans, words, asked = small_case(seed, tmp_path)
    rules = {"no_plurals": rng.random() < 0.3, "min_length": rng.choice([3, 3, 5])}
    add, pool = rng.choice([None, None, 0, 1, 3, 9]), rng.choice([0, 1, 2, 3, 3, 4, 5, 6, 40])
    plain, fast = (
        Solver(words, bean_set=beans.option, engine=engine, **rules).stealable(
            asked, add=add, odds=True, pool=pool
        )
        for engine in ("plain", "numba")
    )
    most = 2 if add is None else add
    expected = [by_every_pool(brute.Laid(t), words, beans, most, pool, **rules) for t in asked]
    assert [row["take_chance"] for row in plain] == pytest.approx(expected, abs=0.01)
    assert fast == plain


@pytest.mark.parametrize("seed", range(9))
def test_the_engines_agree_on_the_odds_of_a_whole_list(seed):
    rng, beans = random.Random(seed), brute.SETS[seed % 3]
    faces = rng.sample(sorted(beans.kind_of), 8)
    words = {"".join(rng.choices(faces, k=rng.randint(3, 6))) for _ in range(50)}
    plain, fast = (Solver(words, bean_set=beans.option, engine=e) for e in ("plain", "numba"))
    options = {"odds": True, "add": [2, 4, 64][seed // 3], "pool": 6, "layouts": seed % 2 == 0}
    rows = fast.stealable(**options)
    assert rows == plain.stealable(**options)
    assert any(0 < (row["take_chance"] or 0) < 1 for row in rows)


def test_a_word_with_too_many_takes_for_the_kernel_gets_the_same_odds(monkeypatch):
    solver, words = Solver(engine="numba"), ["fork", "quiz", "hazy", "fo(r)ks"]
    expected = solver.stealable(words, odds=True, add=4)
    monkeypatch.setattr(fast_takes, "TAKE_SLOTS", 5)
    assert solver.stealable(words, odds=True, add=4) == expected


def test_a_row_does_not_depend_on_the_words_beside_it():
    solver = Solver(vocab="common", engine="numba")
    rows = solver.stealable(odds=True)[::1500]
    assert rows == Solver(engine="plain").stealable([row["word"] for row in rows], odds=True)


@pytest.mark.parametrize(("beans", "pool"), [(96, 10), (1000, 500), (7, 9), (1, 1)])
def test_every_draw_has_the_size_of_the_pool_and_no_bean_is_favoured(beans, pool):
    bits, size = draw_pools(beans, pool), min(beans, pool)
    assert set(sum(np.unpackbits(bean).astype(int) for bean in bits)) == {size}
    assert np.bitwise_count(bits).sum(axis=1) / DRAWS == pytest.approx(size / beans, abs=0.007)


def test_a_case_that_can_be_checked_by_eye(tmp_path, engine):
    beans = bag_of(tmp_path, {"s": 1, "a": 1, "d": 1, "n": 1, "nd": 1, "z": 1})
    solver = Solver(["and", "sand"], bean_set=beans.option, engine=engine)
    singles, doubled, sand, too_many = solver.stealable("and a[nd] sand add", odds=True, pool=1)
    assert singles["make_chance"] == doubled["make_chance"] == 1 / 2 * (1 - 1 / 2 * 3 / 4)
    assert singles["take_chance"] == pytest.approx(1 / 3, abs=0.01)  # s, of s nd z
    assert doubled["take_chance"] == pytest.approx(1 / 4, abs=0.01)  # s, of s n d z
    assert (sand["take_chance"], too_many["make_chance"], too_many["take_chance"]) == (0, 0, None)


def test_the_thief_has_a_vocabulary_and_adds_two_beans_unless_told(engine):
    solver = Solver(engine=engine)

    def chance(**options):
        return solver.stealable("quiz", odds=True, **options)[0]["take_chance"]

    assert chance(thief_vocab="common") < chance() == chance(add=2) < chance(add=5)
    assert solver.stealable("quiz", odds=True)[0].items() > solver.stealable("quiz")[0].items()


def test_known_odds_on_enable(enable, engine):
    known = json.loads((DATA / "enable-odds.json").read_text())
    rows = Solver(enable, engine=engine).stealable([row["laid"] for row in known], odds=True)
    for row, answer in zip(rows, known, strict=True):
        assert round(row["make_chance"], 6) == answer["make_chance"]
        assert row["take_chance"] == pytest.approx(answer["take_chance"], abs=0.005)


@pytest.mark.parametrize("more", [(), ("--sort", "word")])
def test_csv_and_json_hold_the_odds_and_say_that_they_are_estimated(jabuka, more):
    rows, ask = Solver(TOY).stealable(odds=True, pool=4), ("stealable", "--pool", 4, *more)
    answer = json.loads(jabuka(*ask, "--odds", "--json", *TOY_LIST).out)
    assert answer["rows"] == rows and answer["odds"] == {"pool": 4, "add": 2, "estimated": True}
    ran = jabuka(*ask, "--csv", *TOY_LIST)
    written = list(csv.DictReader(io.StringIO(ran.out)))
    for key in ("make_chance", "take_chance"):
        assert [float(row[key]) if row[key] else None for row in written] == [r[key] for r in rows]
    assert "estimated" in ran.err and None in [row["take_chance"] for row in rows]


def test_counts_that_are_known_are_not_called_estimated(jabuka):
    odd = ("--set", brute.ODD.option, *TOY_LIST)
    for ask in (("stealable", "pond", "--odds"), ("solve", "p o n", "--near")):
        for ran in (jabuka(*ask, *odd), jabuka(*ask, "--csv", *odd)):
            assert ran.status == 0 and "estimated" not in ran.out + ran.err


def test_the_order_of_the_odds_puts_likely_and_safe_words_first(jabuka):
    rows = json.loads(jabuka("stealable", "--sort", "odds", "--json", *TOY_LIST).out)["rows"]
    both = [row["make_chance"] * (1 - row["take_chance"]) for row in rows if row["in_bag"]]
    assert both == sorted(both, reverse=True) and both[0] > both[-1]
    assert len(rows) == len(TOY)


def test_the_summary_of_the_odds(jabuka):
    out = jabuka("stealable", "--odds", *TOY_LIST).out
    rows = {row["word"]: row for row in Solver(TOY).stealable(odds=True)}
    shown = re.findall(r"(\w+) \((\S+%), (\S+%)\)", out)
    assert len(shown) > 8 and "fizz" not in out and "estimated" in out
    for word, make, take in shown:
        assert (make, take) == tuple(percent(rows[word][k]) for k in ("make_chance", "take_chance"))


def test_the_summary_of_the_odds_brings_up_no_adult_word(jabuka, tmp_path):
    (tmp_path / "two.txt").write_text("penis\ntotal\n")
    out = jabuka("stealable", "--odds", "--words", tmp_path / "two.txt").out
    assert "total (" in out and "penis" not in out


def test_rounding_never_makes_a_chance_look_certain():
    shown = map(percent, (None, 0, 0.005, 0.0051, 0.9949, 0.995, 1))
    assert list(shown) == ["-", "0%", "<1%", "1%", "99%", ">99%", "100%"]


@pytest.mark.parametrize("pool", [-1, 2.5, "10", True, 1001])
def test_a_bad_pool_is_refused(pool):
    with pytest.raises(JabukaError, match="pool"):
        Solver(TOY, engine="plain").stealable("pond", odds=True, pool=pool)


@pytest.mark.process
def test_the_odds_of_a_named_word_need_no_numba():
    program = (
        "import sys; from jabuka_solver.cli import main;"
        f"main(['stealable', 'po[nd]', '--odds', '--words', {str(DATA / 'toy.txt')!r}]);"
        "print('numba' in sys.modules)"
    )
    out = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "%" in out and out.endswith("False\n")


@pytest.mark.parametrize("seed", range(20))
def test_the_chance_of_a_bean_is_the_share_of_flips_that_turn_it_up(seed, tmp_path):
    rng, beans, _, _ = small_case(seed, tmp_path)
    bag, sides = brute.random_bag(rng, beans), rng.randint(2, 4)
    rng.shuffle(bag)
    pool, unseen = bag[:2], [beans.kind_of[face] for face in bag[5:]]
    laid = brute.written([*bag[2:5], "a"], blanks=[3])
    position = Position.parse(
        pool, theirs=laid, face_down=rng.randint(1, len(unseen)), bean_set=beans.option
    )._replace(names=tuple("abcd"[:sides]), blanks=(0,) * sides)
    flips = list(combinations(unseen, min(2 * sides, position.face_down)))
    for face, kind in beans.kind_of.items():
        share = sum(kind in flip for flip in flips) / len(flips)
        assert flip_chance(face, position, load_bean_set(beans.option)) == share


def test_a_table_that_the_bag_cannot_hold_still_gets_its_chances():
    standard = load_bean_set()
    assert flip_chance("z", Position.parse("z z z"), standard) == 0
    assert flip_chance("z", Position.parse("z", face_down=150), standard) == 4 / 199


def test_near_shows_each_chance_in_every_format(jabuka):
    ask, chance = ("solve", "s a n", "--near", *TOY_LIST), 1 - comb(91, 4) / comb(97, 4)
    answer = json.loads(jabuka(*ask, "--json").out)
    chances = {row["bean"]: row["chance"] for row in answer["near"]}
    assert chances["d"] == pytest.approx(chance) and answer["chance_estimated"]
    ran = jabuka(*ask, "--csv")
    written = csv.DictReader(io.StringIO(ran.out))
    assert {row["bean"]: float(row["chance"]) for row in written} == chances
    assert "estimated" in ran.err
    assert re.search(rf"estimated.*d/p +{chance:.0%}", jabuka(*ask).out, re.S)


def test_layouts_are_ranked_by_the_chance_of_their_own_beans(jabuka, tmp_path):
    # The bag has one of each double, so a quarter of spills show both. Half show the z.
    (words := tmp_path / "two.txt").write_text("goop\nzits\n")
    ask = ("goop", "zits", "--layouts", "--words", words, "--sort", "odds", "--json")
    rows = {row["laid"]: row for row in json.loads(jabuka("stealable", *ask).out)["rows"]}
    assert list(rows).index("zits") < list(rows).index("[go][op]")
    assert rows["[go][op]"]["make_chance"] > rows["zits"]["make_chance"]
    assert rows["[go][op]"]["take_chance"] == rows["zits"]["take_chance"] == 0


def test_a_pool_implies_the_odds(toy):
    assert toy.stealable("pond", pool=4) == toy.stealable("pond", odds=True, pool=4)
    assert toy.stealable("pond", odds=True) == toy.stealable("pond", pool=10)
    assert "take_chance" in toy.stealable("pond", pool=4)[0].keys() - toy.stealable("pond")[0]
    assert toy.stealable("pond", odds=False, pool=4) == toy.stealable("pond")
