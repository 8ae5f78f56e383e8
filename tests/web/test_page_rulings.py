"""Rulings on Judge and on the Table, and Explore's takes, by touch."""

import pytest
from browsing import playing
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.process]

TABLE = "?beans=s+u+l+%3F+%3F&theirs=po[nd]+dot&mine=sad&their_blanks=2"
RULE = 'The bean "d" of "sad" would be twisted. You may not twist your own word.'


@pytest.fixture
def player(browser, server):
    with playing(browser, server, "360") as player:
        yield player


def judge(player, word, name="You"):
    player.view("Judge")
    player["#called"].fill(word)
    player.tap(name)


def test_the_table_refuses_a_play_without_its_blanks_before_it_may_allow_it(player):
    player.open(TABLE).call("You", "snap")
    expect(player["#sheet-title"]).to_have_text("Legal only with 2 blanks")
    expect(player.button("Allow it anyway")).to_have_count(0)
    player.assert_sound("only-with-blanks")
    player.tap("It used no blank")
    expect(player["#sheet-title"]).to_have_text("Not legal: “snap”")
    expect(player["#sheet"]).to_contain_text(RULE)
    expect(player["#sheet .play"]).to_have_count(0)
    player.assert_sound("no-blank")
    player.tap("Allow it anyway")
    player.assert_sound("allow")
    player.tap(player["#sheet .play"].first)
    assert player.board()["sides"][0] == ["You", 4, 2, ["snap"]]
    judge(player, "snap")
    expect(player[".ruling"]).to_have_text("✕ Not legal")
    expect(player["#verdict"]).to_contain_text("The table allowed it.")
    player.assert_sound("judge-overruled")


def test_the_judge_refuses_a_play_without_its_blanks(player):
    judge(player.open(TABLE), "sap")
    expect(player[".ruling"]).to_have_text("Legal only with 2 blanks")
    expect(player.button("Allow it anyway")).to_have_count(0)
    player.assert_sound("judge-blanks")
    player.tap("It used no blank")
    expect(player[".ruling"]).to_have_text("✕ Not legal")
    expect(player["#verdict"]).to_contain_text(RULE)
    expect(player["#verdict .play"]).to_have_count(0)
    player.assert_sound("judge-no-blank")
    player.tap("Allow it anyway")
    player.tap(player["#verdict .play"].first)
    assert player.words()[0] == ["sap"]


def test_the_judge_rules_on_the_last_play_as_it_was_made(player):
    player.open(TABLE).call("You", "ponds")
    player.settle()
    judge(player, "ponds")
    expect(player[".ruling"]).to_have_text("✓ Legal")
    expect(player["#verdict .play"]).to_contain_text('Take pond, add "s".')
    expect(player["#verdict button"]).to_have_text(["It was called a second time"])
    player.assert_sound("judge-made")


def test_change_shows_a_refused_plays_rule_before_the_table_may_allow_it(player):
    player.open("?beans=a+c+t&mine=cat").call("You", "act")
    expect(player["#sheet-title"]).to_have_text("Which play is it?")
    player.assert_sound("own-word")
    player.tap(player["#sheet .play"])
    assert player.words()[0] == ["cat", "act"]
    player.tap("Change")
    expect(player["#sheet .play"]).to_have_count(1)
    expect(player["#sheet .play"]).to_contain_text("Make it from the pool.")
    player.assert_sound("change")
    player.tap("It was played on “cat”")
    expect(player["#sheet-title"]).to_have_text("Not legal: “act”")
    expect(player["#sheet"]).to_contain_text("You may not rearrange your own word.")
    expect(player["#sheet .play"]).to_have_count(0)
    player.assert_sound("change-refused")
    player.assert_legible("change-refused")
    player.tap("Allow it anyway")
    player.tap(player["#sheet .play"])
    assert player.words()[0] == ["act"]
    expect(player["#table-news"]).to_have_text("You changed cat to act. The table allowed it.")


def test_change_of_an_overruled_play_shows_the_rule_too(player):
    player.open("?beans=s&mine=dot+top").call("You", "spot")
    player.tap("Allow it anyway")
    player.tap(player["#sheet .play"].first)
    player.settle()
    player.tap("Change")
    expect(player["#sheet"]).to_contain_text("You may not twist your own word.")
    expect(player["#sheet .play"]).to_have_count(0)
    player.assert_sound("change-overruled")
    player.tap("Allow it anyway")
    player.tap(player["#sheet .play[data-from=top]"].first)
    assert player.words()[0] == ["dot", "spot"]


def test_a_question_says_whose_call_it_is(player):
    player.open(TABLE).call("Opponent", "zorp")
    expect(player["#sheet .caller"]).to_have_text("Opponent called “zorp”.")


def test_the_judge_can_be_asked_about_the_callers_own_word_after_a_make(player):
    player.open("?beans=r+e+a+d&mine=era").call("You", "read")
    player.tap(player["#sheet .play"])
    player.settle()
    judge(player, "read")
    expect(player[".ruling"]).to_have_text("Legal, but not on “era”")
    player.assert_sound("judge-made-not-on")
    player.tap("It was played on “era”")
    expect(player["#verdict"]).to_contain_text("You may not rearrange your own word.")
    expect(player["#verdict"]).not_to_contain_text("You made read.")


def test_what_a_word_was_played_on_is_not_kept_for_the_next_word(player):
    player.open(TABLE).view("Judge")
    player["#played-on"].select_option("sad (You)")
    player["#called"].press_sequentially("ponds")
    player.tap("You")
    expect(player[".ruling"]).to_have_text("✕ Not legal")
    player["#called"].fill("dots")
    expect(player["#played-on"]).to_have_value("Anything on the table")
    player.tap("You")
    expect(player[".ruling"]).to_have_text("✓ Legal")


def test_the_judge_says_what_to_do_first(player):
    judge(player.open("#judge"), "cat")
    expect(player["#verdict .heading"]).to_contain_text("first enter the beans")
    player.assert_sound("judge-empty")


def test_explore_offers_no_past_spelling_and_reaches_every_take(player):
    player.open("#explore/pond/updo")
    expect(player["#tree"]).to_contain_text("It may not go back to “pond”.")
    expect(player["#takes [data-laid=pond]"]).to_have_count(0)
    player.assert_sound("explore-past")
    player.tap("Show more")
    expect(player["#takes .play"]).to_have_count(90)
    expect(player["#takes .play"].nth(30)).to_be_in_viewport()
    player.page.get_by_label("Search the takes").fill("compounded")
    expect(player["#takes .play"].first).to_contain_text("Take updo")
    expect(player.button("Show more")).to_have_count(0)
    player.assert_sound("explore-search")
    player.tap(player["#takes .play"].first)
    expect(player["#chain a"]).to_have_text(["pond", "updo", "compounded"])


def test_explore_says_plainly_that_a_word_is_not_in_the_list(player):
    player.open("#explore/zat")
    expect(player["#tree .problem"]).to_have_text('"zat" is not in the word list.')
    expect(player["#tree .problem"]).to_be_in_viewport(ratio=1)
    player.assert_sound("explore-unlisted")
