// A line about the page itself. It floats over the top, so it moves nothing.
import { $, button, el, fill, iconButton } from "./dom.js";

const standing = new Map(); // by topic. The newest is shown.

function draw() {
  fill($("notice"), [...standing.values()].at(-1));
}

function put(topic, ...parts) {
  standing.delete(topic);
  standing.set(topic, parts);
  draw();
}

function clear(topic) {
  if (standing.delete(topic)) draw();
}

const closer = (topic) => iconButton("close", "Dismiss", () => clear(topic));

export const notice = {
  clear,
  /** It stays until its topic is cleared. */
  say: (topic, text) => put(topic, el("span", {}, text)),
  /** It stays until the player dismisses it. */
  tell: (text) => put(text, el("span", {}, text), closer(text)),
  offer: (text, label, act) => put(text, el("span", {}, text), button(label, act), closer(text)),
};
