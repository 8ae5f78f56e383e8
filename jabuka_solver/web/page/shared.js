// What every view uses: the API, and drawing. Text only ever enters the page as text nodes.

export const $ = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const fill = (id, ...children) => $(id).replaceChildren(...children.flat().filter(Boolean));
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export async function api(path, query = {}, body = undefined) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, options).catch(() => {
    throw new Error("The server does not answer. Is jabuka serve still running?");
  });
  const answer = await response.json().catch(() => ({ error: "The server could not answer." }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Gives a function that asks and then shows, unless a newer question has been asked since.
export function newestOnly(errorId) {
  let newest = 0;
  return async (asking, show, failed = () => {}) => {
    const mine = ++newest;
    try {
      const answer = await asking;
      if (mine !== newest) return;
      $(errorId).textContent = "";
      show(answer);
    } catch (error) {
      if (mine !== newest) return;
      $(errorId).textContent = error.message.replace(/^./, (first) => first.toUpperCase());
      failed();
    }
  };
}

export function beanName(tile) {
  if (tile.type === "blank") return tile.face === "?" ? "blank" : `blank as ${tile.face}`;
  return tile.face.length > 1 ? `double ${tile.face}` : tile.face;
}

export function bean(tile, tag = "span", attributes = {}) {
  const classes = ["bean", tile.type, tile.added && "added", tile.from && "turns"];
  return el(tag, { class: classes.filter(Boolean).join(" "), ...attributes },
    el("span", { class: "now" }, tile.face), tile.from && el("span", { class: "was" }, tile.from));
}

export function beans(tiles, word = "") {
  const label = [word, tiles.map(beanName).join(", ") || "no beans"].filter(Boolean).join(": ");
  return el("span", { class: word.length > 7 ? "beans long" : "beans", role: "img", "aria-label": label }, tiles.map((t) => bean(t)));
}

export function steps(play) {
  const added = play.added.map((face) => (face === "?" ? "a blank" : face)).join(" ");
  const twists = play.twists.map(([from, to]) => `${from}→${to}`).join(" ");
  const what = { make: "Make", take: `Take ${play.from}`, extend: `Extend ${play.from}` }[play.action];
  const parts = [what, play.from && added && `add ${added}`, twists && `twist ${twists}`];
  return parts.filter(Boolean).join(" · ");
}

export const features = { definitions: false };

export function playCard(play, onclick = null) {
  const meaning = el("span", { class: "soft", "aria-live": "polite" });
  const reason = play.reason && `${play.reason[0].toUpperCase()}${play.reason.slice(1)}.`;
  const poor = play.win_chance === 0 || play.gain <= 0;
  const risk = reason && el("span", { class: poor ? "risk bad" : play.threat ? "risk soft" : "risk good" },
    play.threat && `They can take it as ${play.threat.word}${play.threat.blanks ? ", with a blank" : ""}. `, reason);
  const define = async () => {
    const answer = await api("define", { word: play.word }).catch(() => ({}));
    meaning.textContent = answer.definition ?? "No definition was found.";
  };
  return el("div", { class: "card play", "data-laid": play.laid },
    el(onclick ? "button" : "div", { onclick },
      el("span", { class: "swing" }, `+${play.swing}`), beans(play.tiles, play.word),
      el("span", { class: "soft" }, steps(play)), risk, meaning),
    features.definitions &&
      el("button", { class: "meaning", "aria-label": `Define ${play.word}`, onclick: define }, el("i", {}, "i")));
}

// The heading over a table's tips.
export function adviceTitle({ advice, wait, wait_win_chance: waitWins }) {
  if (!wait) return "Best plays · tap to play";
  if (waitWins !== null) return waitWins === 1 ? "You win if nobody plays" : "No easy play wins";
  return advice.length ? "It is better to wait for a flip" : "No easy play. Ask for a flip";
}
