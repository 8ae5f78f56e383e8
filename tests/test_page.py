"""The page in real Chromium, at two widths. JABUKA_SHOTS may name a folder for pictures."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from serving import serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
TABLE = "?beans=s+u+l+e+r+ng+%3F&theirs=dot+po[nd]&mine=sad"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def site():
    with serving() as url, sync_playwright() as playwright:
        yield url, playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(params=[375, 1200], ids=["phone", "desktop"])
def page(site, request):
    url, browser = site
    context = browser.new_context(base_url=url, viewport={"width": request.param, "height": 800})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda asked: asked.url.startswith(url) or faults.append(asked.url))
    yield page
    context.close()
    assert not faults


def visit(page, address):
    page.goto(address)
    expect(page.locator("#total")).not_to_be_empty()


def assert_sound(page, name):
    page.emulate_media(reduced_motion="reduce")
    violations = Axe().run(page).response["violations"]
    assert [v for v in violations if v["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("JABUKA_SHOTS"):
        page.screenshot(path=f"{folder}/{name}-{page.viewport_size['width']}.png", full_page=True)


def test_hints_follow_the_keypad_and_a_play_applies_with_undo(page):
    visit(page, "/")
    for key in ("a", "o", "double nd or pu", "j or r", "e or m or w"):
        page.get_by_role("button", name=f"Add {key}", exact=True).click()
    expect(page.locator("#pool .bean")).to_have_count(5)
    page.locator("[data-laid='ra[nd]om'] > button").first.click()
    expect(page.locator("#mine .bean")).to_have_count(5)
    expect(page.locator("#beans")).to_have_value("")
    page.click("#undo")
    expect(page.locator("#mine .bean")).to_have_count(0)
    page.fill("#new-word", "pond")
    page.get_by_role("button", name="Theirs").click()
    page.get_by_role("button", name="po[nd]", exact=True).click()
    expect(page.locator("#theirs .bean")).to_have_count(3)
    page.reload()
    expect(page.locator("#theirs .bean")).to_have_count(3)
    expect(page.locator("#beans")).to_have_value("a o nd j e")
    page.check("#ask-face")
    page.get_by_role("button", name="Add c or n or u").click()
    page.get_by_role("button", name="n", exact=True).click()
    expect(page.locator("#beans")).to_have_value("a o nd j e n")


def test_beans_turn_unless_motion_is_reduced(page):
    visit(page, TABLE)
    animation = "getComputedStyle(document.querySelector('.turns')).animationName"
    assert page.evaluate(animation) == "turn"
    assert_sound(page, "hints")
    assert page.evaluate(animation) == "none"


def test_gentle_hints_come_in_steps_by_keyboard_alone(page):
    visit(page, "?beans=s&theirs=po[nd]")
    while page.evaluate("document.activeElement.id") != "gentle":
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator("#plays")).to_have_text("There is a take.Tell me more")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#plays")).to_contain_text("Look at po[nd].")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#mine .bean")).to_have_count(4)


def test_a_slow_answer_never_overwrites_a_newer_one_and_text_stays_text(page):
    visit(page, "/")
    held = []
    page.route("**/api/hints?beans=stare*", lambda route: held.append(route))
    page.fill("#beans", "stare")
    page.fill("#beans", "s a nd")
    expect(page.locator("#pool .bean")).to_have_count(3)
    with page.expect_request_finished(lambda request: "stare" in request.url):
        held[0].continue_()
    page.wait_for_timeout(200)
    expect(page.locator("#pool .bean")).to_have_count(3)
    page.fill("#beans", "<b>x</b>")
    expect(page.locator("#hints-error")).to_contain_text("<b>x</b>")


def test_the_judge_rules_with_its_reason(page):
    visit(page, TABLE)
    page.get_by_role("link", name="Judge").click()
    page.fill("#called", "spot")
    page.get_by_role("button", name="Extended dot").click()
    expect(page.locator("#verdict")).to_contain_text("may not twist your own word")
    page.get_by_role("button", name="Took dot").click()
    expect(page.locator("#verdict")).to_contain_text("✓ Legal")
    assert_sound(page, "judge")
    page.fill("#called", "other")
    expect(page.locator("#verdict")).to_be_empty()


def test_explore_compares_ways_and_follows_the_steal_tree(page):
    visit(page, "/#explore")
    page.fill("#explored", "pond")
    page.keyboard.press("Enter")
    expect(page.locator("#tree [aria-current]")).to_have_count(4)
    page.locator("#tree [data-laid=ponds]").click()
    expect(page.locator("#tree [data-laid=pounds]")).to_be_visible()
    assert_sound(page, "explore")


def test_a_whole_practice_game_ends_in_a_review(page):
    visit(page, "/#practise")
    page.route(
        "**/api/games?", lambda route: route.continue_(post_data='{"robot": "greedy", "seed": 1}')
    )
    page.get_by_role("button", name="New game").click()
    page.fill("#my-word", "zzzz")
    page.keyboard.press("Enter")
    expect(page.locator("#practise-error")).to_contain_text("not in the word list")
    page.click("#hint")
    page.locator("#advice .play > button").first.click()
    expect(page.locator("#news")).to_contain_text("You made")
    assert_sound(page, "practise")
    while True:
        with page.expect_response("**/moves?") as response:
            page.click("#flip")
        state = response.value.json()
        expect(page.locator("#news")).to_contain_text(" ".join(state["news"]))
        if state["phase"] == "over":
            break
    expect(page.locator("#news")).to_contain_text("The robot wins.")
    expect(page.locator("#advice")).to_contain_text("The best plays that you missed")
    cards = page.locator("#advice .play").evaluate_all("cards => cards.map((c) => c.dataset.laid)")
    assert cards == [play["laid"] for play in state["review"]] != []
    assert_sound(page, "review")
