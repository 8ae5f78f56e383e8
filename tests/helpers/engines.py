"""Chromium, Firefox and WebKit at a phone's size, through WebDriver, which all three speak.

Playwright drives only its own builds of the last two. JABUKA_SHOTS may name a folder for pictures.
"""

import contextlib
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from browsing import CHROMIUM, LEAN, SCREENS
from PIL import ImageGrab
from selenium import webdriver
from selenium.common import WebDriverException

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.3 Mobile/15E148 Safari/604.1"
)
_WIDTH, _HEIGHT = SCREENS["390"]
_PATIENCE = 180  # seconds
_DOUBLE_TAP = 0.5  # seconds, within which the page takes a tap on the same spot for a slip
_FIND = """const [selector, text] = arguments;
    const root = document.querySelector("dialog:modal") ?? document;
    return [...document.querySelectorAll(selector)].find(
        (node) => root.contains(node) && node.getClientRects().length && !node.disabled &&
            new RegExp(text).test(node.getAttribute("aria-label") ?? node.textContent),
    ) ?? null"""

_MISFITS = """const { scrollWidth, scrollHeight } = document.documentElement;
    const outside = [...document.querySelectorAll("button, a, input, select")].filter((node) => {
        const { left, right } = node.getBoundingClientRect();
        return left < -1 || right > innerWidth + 1;
    });
    return [scrollWidth, scrollHeight - innerHeight, ...outside.map((node) => node.outerHTML)]"""


def _need(*programs):
    """The path of the first of these that is installed."""
    for program in programs:
        if path := program and shutil.which(program):
            return str(path)
    # A run that is to vouch for all three engines must not pass without one.
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{programs[-1]} is not installed")


@contextlib.contextmanager
def _chromium(folder, cookies):
    options = webdriver.ChromeOptions()
    options.binary_location = _need(CHROMIUM, "chromium")
    for argument in (*LEAN, "--headless", "--disable-component-update"):
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # As root it does not start with one.
    preferences = {"download.default_directory": str(folder)}
    preferences["profile.default_content_setting_values.automatic_downloads"] = 1
    preferences["profile.default_content_setting_values.cookies"] = 1 if cookies else 2
    options.add_experimental_option("prefs", preferences)
    screen = {"width": _WIDTH, "height": _HEIGHT, "pixelRatio": 1, "touch": False}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": screen})
    with webdriver.Chrome(options, webdriver.ChromeService(_need("chromedriver"))) as driver:
        yield driver


@contextlib.contextmanager
def _firefox(folder, cookies):
    options = webdriver.FirefoxOptions()
    options.binary_location = _need("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.enable_bidi = True  # A window cannot be as narrow as a phone, but a viewport can.
    options.preferences.update(
        {
            "browser.download.dir": str(folder),
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": False,
            "network.cookie.cookieBehavior": 0 if cookies else 2,
            # With no names and no proxy, only loopback is reached.
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "network.connectivity-service.enabled": False,
            # It answers "Block" when the page asks for lasting storage.
            "dom.storageManager.prompt.testing": True,
            "dom.storageManager.prompt.testing.allow": False,
            "javascript.options.wasm_optimizingjit": False,
        }
    )
    with webdriver.Firefox(options, webdriver.FirefoxService(_need("geckodriver"))) as driver:
        viewport = {"width": _WIDTH, "height": _HEIGHT}
        driver.browsing_context.set_viewport(driver.current_window_handle, viewport)
        yield driver


@contextlib.contextmanager
def _webkit(folder, cookies):
    """It says that it is an iPhone, so it runs the code that one would."""
    program = _need("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _need(*Path("/usr/lib").glob("*/webkit2gtk-4.1/Mini*"), "MiniBrowser")
    options.add_argument("--automation")
    options.add_argument(f"--user-agent={IPHONE}")
    if not cookies:  # Its policy for cookies does not reach what a page stores.
        options.add_argument("--enable-html5-local-storage=false")
        options.add_argument("--enable-html5-database=false")
    # Its toolbar would keep the window wider than a phone.
    (styles := folder / ".config" / "gtk-3.0").mkdir(parents=True)
    (styles / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    argv = [_need("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                "NO_AT_BRIDGE": "1",
                "HOME": str(folder),
                "XDG_CONFIG_HOME": str(styles.parent),
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            with webdriver.WebKitGTK(
                options, webdriver.WebKitGTKService(program, env=env)
            ) as driver:
                driver.set_window_size(_WIDTH, _HEIGHT)
                bars = driver.execute_script("return outerHeight - innerHeight")
                driver.set_window_size(_WIDTH, _HEIGHT + bars)
                yield driver
        finally:
            screen.terminate()


ENGINES = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}


@contextlib.contextmanager
def phone(engine, folder, *, cookies=True):
    """A new browser, which downloads into `folder`."""
    with ENGINES[engine](folder, cookies) as driver:
        driver.command_executor.client_config.timeout = _PATIENCE
        yield Phone(driver, engine, folder)


class Phone:
    """Each step waits until it can be taken. A `text` is a regular expression."""

    def __init__(self, driver, engine, folder):
        self.driver, self.engine, self.folder = driver, engine, folder
        self.run = driver.execute_script

    def until(self, look, what):
        end = time.monotonic() + _PATIENCE
        while time.monotonic() < end:
            # A node or the whole page may be replaced, and each driver has its own errors for that.
            with contextlib.suppress(WebDriverException):
                if seen := look():
                    return seen
            time.sleep(0.1)
        pytest.fail(
            f"{what} never came. The page says:\n{self.run('return document.body.innerText')}"
        )

    def open(self, url):
        self.driver.get(url)
        self.see("header [aria-current=page]")

    def reload(self):
        """Firefox's driver would go round the service worker."""
        self.run("window.isOld = true; location.reload()")
        self.until(lambda: self.run("return !window.isOld"), "the reload")
        self.see("header [aria-current=page]")

    def look(self, selector, text=""):
        """Only what is in sight counts, and only in the sheet if one is open."""
        return self.run(_FIND, selector, text)

    def see(self, selector, text=""):
        return self.until(lambda: self.look(selector, text), f"{selector} {text}")

    def tap(self, name="", selector="button, a"):
        """Each tap is meant, so it is never half of a double."""

        def tapped():
            if node := self.look(selector, name and f"^{name}$"):
                self.run("arguments[0].scrollIntoView({ block: 'center' })", node)
                node.click()
                return True

        self.until(tapped, f"{selector} {name}")
        time.sleep(_DOUBLE_TAP)

    def menu(self, *names):
        for name in ("Menu", *names):
            self.tap(name)

    def type(self, selector, text):
        self.see(selector).send_keys(text)

    def choose_file(self, path):
        """WebDriver can give a file only to an input that is in the document."""
        self.driver.find_element("css selector", "input[type=file]").send_keys(str(path))

    def download(self, kind):
        def whole():
            paths = self.folder.glob(f"jabuka-{kind}-*.json")
            return next((path for path in paths if path.read_bytes().endswith(b"}\n")), None)

        return self.until(whole, f"the {kind} file")

    def assert_fits(self, name):
        """The page does not scroll, and no control sticks out at a side."""
        if folder := os.environ.get("JABUKA_SHOTS"):
            self._picture(f"{folder}/{name}-{self.engine}.png")
        assert self.run(_MISFITS) == [_WIDTH, 0]

    def _picture(self, path):
        if self.engine == "webkit":  # After a download, its driver never gives one.
            time.sleep(1)  # The screen is painted after the page.
            ImageGrab.grab((0, 0, _WIDTH, 900), xdisplay=self.driver.service.env["DISPLAY"]).save(
                path
            )
        else:
            self.driver.save_screenshot(path)
