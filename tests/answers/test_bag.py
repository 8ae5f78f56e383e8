"""The page's questions, with an owner's bag."""

import json

import pytest
from asking import Held, ask
from bags import bag_with, counts_of, every_bean
from conftest import DATA, TOY

from jabuka_solver import Solver
from jabuka_solver.rules.bean_files import bean_set_text
from jabuka_solver.solver import engine_of, solver_for
from jabuka_solver.web.site.packing import pack_engine, unpack_engine

BAG, STRUCK = bag_with(), bag_with({"l": 4, "v": 2}, "printed")


@pytest.fixture(scope="module")
def solver():
    return Solver(quiet=True)


@pytest.fixture(scope="module")
def small():
    return Solver([*TOY, "vat", "lat", "vats"])


def as_site(solver):
    return solver_for(unpack_engine(pack_engine(engine_of(solver)).__getitem__))


def test_a_bag_comes_back_from_its_file_and_its_link(small):
    for bag in (BAG, STRUCK):
        answer = ask(small, "bag", bean_set=bag)
        assert answer["bean_set"] == answer["used"] == bag and not answer["caveat"]
        assert ask(small, "bag", link=f"{answer['link']}.") == answer
        for encoding in ("utf-8-sig", "utf-16"):
            assert ask(small, "bag", hex=answer["toml"].encode(encoding).hex()) == answer


def test_no_link_that_is_cut_short_opens(small):
    link = ask(small, "bag", bean_set=BAG)["link"]
    for end in range(len(link)):
        assert "cut short" in ask(small, "bag", 400, link=link[:end])["error"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"\xff\xd8\xff\xe0 a photo", "not a bag"),
        ((DATA / "game-format-1.json").read_bytes(), "holds a game"),
        ((DATA / "odd-set.toml").read_bytes(), "other kinds of bean"),
        (bean_set_text("standard").replace("= 8,", "= -8,").encode(), "count must be"),
    ],
)
def test_a_file_that_is_no_bag_for_this_page_is_refused(small, content, said):
    assert said in ask(small, "bag", 400, hex=content.hex())["error"]


@pytest.mark.parametrize("bag", [bag_with({"s": 0, "e/m/w": 2, "z": 21}), STRUCK])
def test_a_server_answers_as_if_it_had_been_started_with_the_bag(solver, tmp_path, bag):
    (tmp_path / "bag.toml").write_text(ask(solver, "bag", bean_set=bag)["toml"])
    started = Solver(bean_set=tmp_path / "bag.toml", quiet=True)
    link = {"beans": "a o nd r l t i h", "theirs": "cat"}
    answers = []
    for each, sent in ((solver, bag), (started, None), (solver, None)):
        answers.append(
            [
                Held(each, bag=sent, link=link).about("tips", side=0),
                ask(each, "practice", seed=3, bag=sent),
                ask(each, "puzzle", seed=3, bag=sent),
            ]
        )
    assert answers[0] == answers[1]
    assert all(ours != usual for ours, usual in zip(answers[0], answers[2], strict=True))


def test_a_site_deals_new_counts_as_a_server_does(small):
    site = as_site(small)
    dealt = ask(site, "practice", seed=3, bag=BAG)
    assert dealt["game"]["bean_set"] == BAG
    assert dealt == ask(small, "practice", seed=3, bag=BAG)


def test_a_site_uses_the_counts_of_a_bag_with_struck_twists_and_says_so(small):
    struck = bag_with({"l": 1, "v": 2, "z": 4}, "printed")
    answer = ask(as_site(small), "bag", bean_set=struck)
    assert answer["bean_set"] == struck and answer["used"] == bag_with({"l/v": 3, "z": 4})
    assert "still twists l into v" in answer["caveat"]


def test_a_site_that_must_guess_how_a_pile_divides_calls_that_an_estimate():
    rows = [row for row in STRUCK["kinds"] if row["faces"] not in (["t"], ["x"])]
    rows.insert(17, {"faces": ["t", "x"], "count": 6})
    bag = BAG | {"kinds": [*BAG["kinds"][:15], *STRUCK["kinds"][17:]]}
    answer = ask(as_site(Solver(TOY, bean_set=rows)), "bag", bean_set=bag)
    assert answer["used"]["estimated"] and counts_of(answer["used"])["z"] == 4
    assert "does not twist l into v" in answer["caveat"]


def test_a_site_that_is_built_again_without_a_twist_opens_its_earlier_games(small):
    site = as_site(Solver(small.words(), bean_set=STRUCK["kinds"]))
    for bag in (None, BAG):
        table = Held(small, bag=bag, link={"beans": "l a t"})
        before, table.solver, table.bag = table.about("tips", side=0), site, STRUCK
        assert table.about("tips", side=0) == before
        table.call(0, "vat")
        assert table.words[0] == ["vat"]
    assert Held(site, link={"beans": "l a t"}).call(0, "vat")


@pytest.mark.parametrize("bag", [BAG, STRUCK])
def test_an_older_game_keeps_its_beans(small, bag):
    table = Held(small, link={"beans": "l a t"})
    before, table.bag = table.about("tips", side=0), bag
    assert table.send()["game"]["set"] == "standard"
    assert table.about("tips", side=0) == before
    practice = ask(small, "practice", seed=3)
    assert ask(small, "practice", game=practice["game"], bag=bag)["game"] == practice["game"]
    opened = ask(small, "open", hex=json.dumps(practice["game"]).encode().hex(), bag=bag)
    assert opened["game"] == practice["game"]


def test_a_table_that_the_bag_cannot_hold_says_so_as_the_bean_comes(small):
    held = Held(small)
    held.do("type_beans", text="z a")
    assert not held.view["beyond_the_bag"] and not held.view["news_of_the_bag"]
    held.do("type_beans", text="z z z")
    assert held.view["news"] == "The table has 4 of z. We estimated 1."
    assert held.view["news_of_the_bag"]
    held.do("flip", bean="a")
    assert held.view["beyond_the_bag"] and not held.view["news_of_the_bag"]
    held.bag = BAG
    held.do("bag")
    assert not held.view["beyond_the_bag"] and held.answer["game"]["bean_set"] == BAG
    assert held.do("undo")["view"]["face_down"] == 95


def test_a_game_that_takes_a_smaller_bag_has_fewer_beans_face_down(small):
    held = Held(small, link={"beans": "l a t"})
    held.bag = bag_with({"a": 6})
    assert held.do("bag")["view"]["face_down"] == 95


@pytest.mark.parametrize(("shown", "in_bag"), [(98, 98), (100, 103), (102, 102), (4, 103)])
def test_the_beans_face_down_follow_a_new_bag_through_undo_and_redo(small, shown, in_bag):
    held = Held(small)
    held.do("names", names=["Ann", "Bob"])
    held.do("type_beans", text=" ".join(every_bean(bag_with({"a": 11}))[: shown + 1]))
    held.do("undo")
    held.bag = bag_with({"a": in_bag - 92})
    assert held.do("bag")["view"]["face_down"] == in_bag - shown
    assert "too many" not in held.view["news"] and held.view["can_redo"]
    while held.view["can_undo"]:
        held.do("undo")
    assert held.view["face_down"] == in_bag


def test_a_game_that_is_over_stays_so_with_a_larger_bag(small):
    held = Held(small, link={"beans": " ".join(every_bean(BAG))})
    held.do("make", side=0, laid="sad")
    held.bag = bag_with({"a": 11})
    assert held.do("bag")["view"]["ending"] == "jabuka"
    assert held.answer["game"]["set"] == "my bag"


def test_a_play_that_needs_a_struck_twist_cannot_be_redone(small):
    held = Held(small, link={"beans": "l a t s"})
    held.call(0, "vat")
    held.do("undo")
    held.bag = STRUCK
    assert not held.do("bag")["view"]["can_redo"]


def test_a_game_with_a_play_that_needs_a_struck_twist_keeps_its_beans(small):
    held = Held(small, link={"beans": "l a t s"})
    held.call(0, "vat")
    held.bag = STRUCK
    assert held.do("bag")["game"]["set"] == "standard"
    assert "keeps its beans" in held.view["news"]


def test_the_final_flip_offers_the_bag_until_it_is_in_use(small):
    held, beans = Held(small), every_bean(BAG)
    held.do("type_beans", text=" ".join(beans[:-1]))
    held.do("make", side=0, laid="sad")
    assert held.words[0] == ["sad"]
    assert not held.view["bag_on_offer"]
    held.do("flip", bean=beans[-1])
    assert held.view["bag_on_offer"]["bean_set"] == BAG
    assert len(held.view["bag_on_offer"]["changes"]) == 6 and held.view["news_of_the_bag"]
    held.bag = BAG
    assert not held.send()["view"]["bag_on_offer"]


def test_a_table_that_was_followed_only_in_part_offers_nothing(small):
    held = Held(small)
    held.do("type_beans", text=" ".join(every_bean(BAG)[:80]))
    assert not held.do("face_down", number=0)["view"]["bag_on_offer"]
