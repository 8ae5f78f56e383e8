"""The page in Chromium, as a player uses it. JABUKA_SHOTS may name a folder for pictures."""

import contextlib
import os
import shutil
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# The same engine with no browser around it, as Playwright runs by default. It costs less.
HEADLESS_SHELL = shutil.which("chromium-headless-shell") or CHROMIUM
SCREENS = {"360": (360, 640), "390": (390, 844), "laptop": (1200, 720)}
# Large text: the width, the height and the root's font size. To zoom a page narrows its viewport.
LARGE_TEXT = {
    "150": (390, 844, "150%"),
    "200": (360, 640, "200%"),
    "zoomed": (320, 568, "100%"),
    "zoomed-twice": (195, 422, "100%"),
    "sideways": (640, 360, "100%"),
    "sideways-150": (844, 390, "150%"),
    "sideways-200": (640, 360, "200%"),
}
_DOUBLE_TAP = 0.5  # seconds, within which the page takes a tap on the same spot for a slip

_FEATURES_OFF = (
    # Each window would load web pages for its own toolbar, and start a process to spare.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("WebUIOmniboxPopup", "WebUIReloadButton", "SpareRendererForSitePerProcess", "RenderDocument"),
    # This list replaces Playwright's own, which has these.
    *("AimEnabled", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay", "MediaRouter"),
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
)
# Chromium's options for tests. A benchmark times the browser as players have it.
LEAN = (
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-gpu",
    "--in-process-gpu",
    "--disable-site-isolation-trials",
    # To optimise Pyodide's WebAssembly takes longer than a test runs it.
    "--js-flags=--liftoff-only --no-wasm-dynamic-tiering",
    # Only loopback is reached. As table.test it does not count as secure.
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
)

expect.set_options(timeout=60_000)

# A script costs a fraction of what a locator does, so the steps that tests take most are scripts.
# A sheet that has closed takes a step back in the history, which would stop a page from loading.
_STEPPED_BACK = """async () => {
    while (history.state === "sheet" && !document.querySelector("dialog[open]"))
        await new Promise((done) => addEventListener("popstate", done, { once: true }));
}"""
_SETTLED = """() => new Promise((done, fail) => {
    const look = () => {
        if (!document.querySelector("body:not([data-waiting]) header [aria-current=page]")) return;
        changes.disconnect();
        done();
    };
    const changes = new MutationObserver(look);
    changes.observe(document.body, { attributes: true, subtree: true });
    AbortSignal.timeout(60_000).onabort = () => fail(new Error("The page never settled."));
    look();
})"""
_MIDDLE = """([node]) => {
    if (!node?.checkVisibility()) return null;
    node.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
_KEY_SPOT = f"(face) => ({_MIDDLE})(document.querySelectorAll(`#keypad [data-face=${{face}}]`))"
_CLOSED_PANEL_SPOT = f"""(name) => ({_MIDDLE})(
    [...document.querySelectorAll("#panels [aria-pressed=false]")]
        .filter((tab) => tab.textContent === name)
)"""
# All that is drawn, but for what an open sheet bars, which axe leaves out too.
_DRAWN = """() => {
    const root = document.querySelector("dialog:modal") ?? document.body;
    const shown = [root, ...root.querySelectorAll("*")].filter((node) => node.checkVisibility());
    return JSON.stringify([innerWidth, innerHeight, shown.map((node) => {
        const { color, backgroundColor, opacity } = getComputedStyle(node);
        const texts = [...node.childNodes].map((child) => child.nodeValue);
        const look = [node.getBoundingClientRect(), color, backgroundColor, opacity];
        return [node.cloneNode().outerHTML, texts, node.value, look];
    })]);
}"""
# The dark scheme changes only colours, so the other rules run in the light alone.
_SERIOUS_FAULTS = """async (scheme) => {
    const runOnly = scheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
}"""
_READ_BOARD = """() => {
    const board = [...document.querySelectorAll(".board")].find((each) => each.checkVisibility());
    return board && {
        sides: [...board.querySelectorAll(".side")].map((side) => [
            side.querySelector(".name").textContent,
            Number(side.querySelector(".score").textContent),
            parseInt(side.querySelector(".blanks").textContent),
            [...side.querySelectorAll(".word")].map((word) => word.dataset.laid),
        ]),
        pool: [...board.querySelectorAll(".pool .bean:not(.gone)")]
            .map((bean) => bean.textContent).join(" "),
        face_down: parseInt(board.querySelector(".face-down").textContent) || 0,
    };
}"""
_HARD_TO_READ = Path(__file__).with_name("hard_to_read.js").read_text("utf-8")
# The board fits itself to its room in the frame after a change.
_SET_TEXT_SIZE = """async (size) => {
    document.documentElement.style.fontSize = size;
    for (let frames = 2; frames--; ) await new Promise(requestAnimationFrame);
}"""

_passed_by_axe = set()  # The server and the site draw many screens exactly alike.


@contextlib.contextmanager
def chromium(args=(), program=CHROMIUM):
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=args)


@contextlib.contextmanager
def playing(browser, url, screen="390", **options):
    """A player with a browser of their own. The page may neither raise nor load from elsewhere."""
    width, height = SCREENS[screen]
    context = browser.new_context(
        viewport={"width": width, "height": height},
        has_touch=True,
        is_mobile=screen != "laptop",
        **{"reduced_motion": "reduce"} | options,
    )
    context.set_default_timeout(60_000)
    faults, host = [], urlsplit(url).netloc
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("request", lambda asked: host in asked.url or faults.append(asked.url))
    try:
        yield Player(context, url, screen)
    finally:
        context.close()
    assert not faults


class Player:
    def __init__(self, context, url, screen):
        self.context, self.url, self.screen = context, url, screen
        self.page = context.new_page()
        self._last_tap = (0, 0, 0)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def open(self, address=""):
        self.page.evaluate(_STEPPED_BACK)
        self.page.goto(self.url + address)
        self.settle()
        return self

    def reload(self):
        self.page.evaluate(_STEPPED_BACK)
        self.page.reload()
        self.settle()

    def settle(self):
        """Wait until every move has its answer."""
        self.page.evaluate(_SETTLED)
        self.page.evaluate(_STEPPED_BACK)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def middle(self, target):
        while not (spot := target.evaluate_all(_MIDDLE)):
            expect(target).to_be_visible()
        return tuple(spot)

    def tap(self, target):
        """A button's name, or a locator. Each tap is meant, so it is never half of a double."""
        target = self.button(target) if isinstance(target, str) else target
        spot = self.middle(target)
        self._outwait_double_tap(*spot)
        target.tap()
        self._last_tap = (*spot, time.monotonic())

    def _tap_fixed(self, spot):
        """For a control that never moves, and so needs none of a locator's checks."""
        self._outwait_double_tap(*spot)
        self.page.touchscreen.tap(*spot)
        self._last_tap = (*spot, time.monotonic())

    def _outwait_double_tap(self, x, y):
        last_x, last_y, at = self._last_tap
        if abs(x - last_x) + abs(y - last_y) < 60:
            time.sleep(max(0, at + _DOUBLE_TAP - time.monotonic()))

    def tap_spot(self, spot, times=1, pause=0):
        """Quick taps, which do not look at what is there."""
        time.sleep(max(0, self._last_tap[2] + _DOUBLE_TAP - time.monotonic()))
        for _ in range(times):
            self.page.touchscreen.tap(*spot)
            time.sleep(pause)
        self._last_tap = (*spot, time.monotonic())

    def view(self, name):
        self.tap(link := self.page.get_by_role("link", name=name, exact=True))
        expect(link).to_have_attribute("aria-current", "page")

    def panel(self, name):
        if spot := self.page.evaluate(_CLOSED_PANEL_SPOT, name):
            self._tap_fixed(spot)

    def flip(self, faces):
        self.panel("Flip beans")
        for face in faces:
            # On a small screen the keypad scrolls, so each key is found just before its tap.
            spot = self.page.evaluate(_KEY_SPOT, face)
            self._outwait_double_tap(*spot)
            self.page.touchscreen.tap(*spot)

    def call(self, name, word):
        self.panel("Call a word")
        self["#word"].fill(word)
        self._tap_fixed(self.middle(self["#call"].get_by_role("button", name=name, exact=True)))

    def new_game(self, names):
        self.tap("Menu")
        self.tap(self["#sheet"].get_by_role("button", name="New game"))
        self["#sheet select"].select_option(str(len(names)))
        for side, name in enumerate(names, 1):
            self.page.get_by_label(f"Side {side}").fill(name)
        self.tap("Start")
        self.settle()

    def open_file(self, path):
        self.tap("Menu")
        with self.page.expect_file_chooser() as choosing:
            self.tap("Open a game")
        choosing.value.set_files(path)

    def board(self):
        self.settle()
        while not (board := self.page.evaluate(_READ_BOARD)):
            expect(self[".board:visible"]).to_be_visible()
        return board

    def pool(self):
        return self.board()["pool"]

    def words(self):
        return [words for *_, words in self.board()["sides"]]

    def assert_sound(self, name):
        """In the light and in the dark, axe finds nothing serious, and the page does not scroll."""
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            if (drawn := (scheme, self.page.evaluate(_DRAWN))) not in _passed_by_axe:
                if not self.page.evaluate("'axe' in window"):
                    self.page.evaluate(AXE_SCRIPT)
                assert self.page.evaluate(_SERIOUS_FAULTS, scheme) == []
                _passed_by_axe.add(drawn)
            if folder := os.environ.get("JABUKA_SHOTS"):
                self.page.screenshot(path=f"{folder}/{name}-{self.screen}-{scheme}.png")
        size = self.page.evaluate(
            "((d) => [d.scrollWidth, d.scrollHeight])(document.documentElement)"
        )
        assert tuple(size) == SCREENS[self.screen]

    def set_text(self, width, height, text):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(_SET_TEXT_SIZE, text)

    def assert_legible(self, name):
        """At this size and with large text, nothing overlaps, is cut, or is out of reach."""
        usual, faults = (*SCREENS[self.screen], ""), {}
        for size, screen in (LARGE_TEXT | {"usual": usual}).items():
            self.set_text(*screen)
            if folder := os.environ.get("JABUKA_SHOTS"):
                self.page.screenshot(path=f"{folder}/{name}-text-{size}.png")
            if found := self.page.evaluate(_HARD_TO_READ):
                faults[size] = found
        assert not faults, f"{name}: {faults}"
