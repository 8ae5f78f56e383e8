"""Talking to a site's Python and its service worker from a page in Chromium."""

import json

_SEND = """async (asked) => {
  const { send } = await import("./site/python.js");
  const replies = [];
  for (const [question, text] of asked) {
    replies.push(await send(question, text).catch((error) => ({ status: 0, text: error.message })));
  }
  return replies.map(({ status, text }) => [status, text]);
}"""
_KEEP = """async () => {
  const { keepOffline } = await import("./site/offline.js");
  keepOffline({ onReady: () => (window.stored = true), onUpdate: (to) => (window.switchTo = to) });
}"""


def send_all(page, asked):
    """The status and the text of each question's answer. A failure has the status 0."""
    texts = [(question, json.dumps(details)) for question, details in asked]
    return list(map(tuple, page.evaluate(_SEND, texts)))


def ask(page, question, **details):
    [(status, text)] = send_all(page, [(question, details)])
    assert status == 200, text
    return json.loads(text)


def wait_for(page, name):
    """Until `window` has this name. Playwright's own wait needs eval, which the site forbids."""
    page.evaluate(
        """async (name) => {
          for (const end = Date.now() + 90_000; !window[name]; ) {
            if (Date.now() > end) throw new Error(`${name} never came`);
            await new Promise((resolve) => setTimeout(resolve, 20));
          }
        }""",
        name,
    )


def visit(page, url):
    """Open a site, and wait until it is stored. `window.switchTo` comes when an update is."""
    page.goto(url)
    page.evaluate(_KEEP)
    wait_for(page, "stored")
