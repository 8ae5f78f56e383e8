// What the page has to say about itself. There is one notice for each topic, and the newest shows.

const GLANCE = 4000; // ms
const LETTER_TIME = 80; // ms

const standing = new Map();

function put(topic, details) {
  standing.delete(topic);
  standing.set(topic, { topic, ...details });
  dispatchEvent(new Event("notice"));
}

/** The window's "notice" event tells of each change. */
export const notice = {
  newest: () => [...standing.values()].at(-1),
  /** It stays until its topic is cleared. */
  say: (topic, text) => put(topic, { text }),
  /** The same, for trouble that may last. It has a row of its own, so that it hides nothing. */
  warn: (topic, text) => put(topic, { text, lasting: true }),
  /** It stays until the player dismisses it. */
  tell: (text) => put(text, { text, dismissible: true }),
  /** It goes by itself, for news that asks nothing of the player. */
  mention(text) {
    notice.tell(text);
    setTimeout(() => notice.clear(text), GLANCE + LETTER_TIME * text.length);
  },
  offer: (text, label, act) => put(text, { text, dismissible: true, label, act }),
  clear: (topic) => standing.delete(topic) && dispatchEvent(new Event("notice")),
};
