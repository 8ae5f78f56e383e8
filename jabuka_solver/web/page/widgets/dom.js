// Building the page. Text only ever enters it as text nodes.

export const $ = (id) => document.getElementById(id);

const nodes = (children) => children.flat(Infinity).filter(Boolean);

/** An attribute that is true stands alone. One that is false or null is left out. */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...nodes(children));
  return node;
}

/** Replaces a node's children. If the keyboard's place was among them, it stays in the node. */
export function fill(node, ...children) {
  const hadFocus = node.contains(document.activeElement);
  node.replaceChildren(...nodes(children));
  if (hadFocus && !node.contains(document.activeElement)) {
    if (!node.hasAttribute("tabindex")) node.tabIndex = -1;
    node.focus({ preventScroll: true });
  }
}

export const button = (text, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, text);

export function iconButton(name, label, onclick) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS(svg.namespaceURI, "use");
  use.setAttribute("href", `#icon-${name}`);
  svg.append(use);
  return button(svg, onclick, { class: "icon", "aria-label": label });
}

/** A field for letters, which a phone must not correct. */
export const letterField = (attributes) =>
  el("input", {
    autocapitalize: "none",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    ...attributes,
  });

export function form(onsubmit, ...children) {
  const node = el("form", {}, children);
  whenSubmitted(node, onsubmit);
  return node;
}

export function whenSubmitted(node, onsubmit) {
  node.onsubmit = (event) => {
    event.preventDefault();
    onsubmit(event);
  };
}

/** `options` is pairs of a value and its text. */
export function select(options, chosen, onchange, attributes = {}) {
  const option = ([value, text]) => el("option", { value, selected: value === chosen }, text);
  return el(
    "select",
    { onchange: (event) => onchange(event.target.value), ...attributes },
    options.map(option),
  );
}

export const field = (text, control) => el("label", { class: "field" }, text, control);

export function checkbox(text, checked, onchange) {
  const box = el("input", { type: "checkbox", checked, onchange: () => onchange(box.checked) });
  return el("label", { class: "check" }, box, text);
}

export const problem = (text) => text && el("p", { class: "problem", role: "alert" }, text);

export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const isShown = (node) => node.getClientRects().length > 0;
