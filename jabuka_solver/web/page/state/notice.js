// What the page has to say about itself. There is one notice for each topic, and the newest shows.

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
  /** It stays until the player dismisses it. */
  tell: (text) => put(text, { text, dismissible: true }),
  offer: (text, label, act) => put(text, { text, dismissible: true, label, act }),
  clear: (topic) => standing.delete(topic) && dispatchEvent(new Event("notice")),
};
