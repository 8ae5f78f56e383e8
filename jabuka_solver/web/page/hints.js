// The table, which lives in the address, and its plays.
import { $, adviceTitle, api, bean, beanName, beans, counted, el, fill, newestOnly, playCard } from "./shared.js";

const address = new URLSearchParams(location.search);
const read = (key) => address.getAll(key).join(" ");
export let table = { beans: read("beans"), theirs: read("theirs"), mine: read("mine") };
export let shown = null;
const past = [];
const ask = newestOnly("hints-error");
let revealed = 0;

function change(next, remember = true) {
  if (remember) past.push(table);
  table = { ...table, ...next };
  if ($("beans").value !== table.beans) $("beans").value = table.beans;
  $("undo").disabled = $("undo-play").disabled = !past.length;
  const query = { ...table, their_blanks: Number($("their-blanks").value) || 0 };
  const kept = Object.entries({ ...query, gentle: Number($("gentle").checked) }).filter(([, v]) => v);
  history.replaceState(null, "", `?${new URLSearchParams(kept)}${location.hash}`);
  // Until the answer comes, what is drawn is of the old table, and must not be applied to this one.
  const drawn = ["pool", "theirs", "mine", "plays"];
  drawn.forEach((id) => $(id).setAttribute("aria-busy", "true"));
  return ask(api("hints", { ...query, reach: $("gentle").checked ? "child" : "family" }), (answer) => {
    drawn.forEach((id) => $(id).removeAttribute("aria-busy"));
    [shown, revealed] = [answer, 0];
    showTable();
    showPlays();
    dispatchEvent(new Event("table"));
  }, () => { fill("plays"); $("total").textContent = ""; $("peek").hidden = true; });
}

// A pressed button is drawn anew, so the keyboard's place moves to `focusId`.
const edit = (next, focusId) => (event) => {
  if (event.currentTarget.closest("[aria-busy]")) return;
  if (event.detail === 0) $(focusId).focus({ preventScroll: true });
  change(next());
};

function showTable() {
  const { pool } = shown.position;
  fill("pool", pool.map((tile, i) => bean(tile, "button", {
    "aria-label": `Remove ${beanName(tile)}`,
    onclick: edit(() => ({ beans: pool.filter((_, j) => j !== i).map((t) => t.face).join(" ") }), "beans"),
  })));
  for (const [side, title] of [["theirs", "Their words"], ["mine", "My words"]]) {
    const words = shown.position[side];
    const swap = (i, laid) =>
      edit(() => ({ [side]: words.map((w, j) => (j === i ? laid : w.laid)).join(" ").trim() }), "new-word");
    fill(side, words.length && el("h2", {}, title), words.map((word, i) => el("div", { class: "laid" },
      el("div", { class: "row spread" }, beans(word.tiles, word.word),
        !word.listed && el("span", { class: "soft bad" }, "not in the list"),
        el("button", { "aria-label": `Remove ${word.word}`, onclick: swap(i, "") }, "✕")),
      word.ways.length > 1 && el("div", { class: "row wrap ways", role: "group", "aria-label": `How ${word.word} is laid` },
        word.ways.map((way) =>
          el("button", { "aria-pressed": way.laid === word.laid, onclick: swap(i, way.laid) }, way.laid))))));
  }
}

function card(play) {
  const { beans: left, theirs, mine } = play.after;
  return playCard(play, edit(() => ({ beans: left, theirs: theirs.join(" "), mine: mine.join(" ") }), "plays"));
}

function showPlays() {
  const { advice, wait, biggest, total, position } = shown;
  const empty = !position.pool.length && !position.theirs.length;
  $("total").textContent = empty ? "Tap or type the beans." : total ? counted(total, "play") : "No play yet.";
  // On a phone the plays lie below the table, so this stays in sight while beans are entered.
  const first = !$("gentle").checked && !wait && advice[0];
  $("peek").hidden = !total;
  $("peek").textContent = `${counted(total, "play")}${first ? `, such as ${first.word}` : ""} ↓`;
  if (!total) return fill("plays");
  const title = el("h2", {}, adviceTitle(shown));
  if ($("gentle").checked) return wait ? fill("plays", title) : showGently(advice[0]);
  const others = biggest.filter((play) => !advice.some((tip) => tip.word === play.word && tip.from === play.from));
  return fill("plays", title, advice.map(card), others.length && el("h2", {}, "Biggest, whatever the risk"), others.map(card),
    shown.counts_estimated && el("p", { class: "soft" }, "The advice rests on estimated bean counts."));
}

function showGently(play) {
  const clues = [
    { make: "There is a word to make.", take: "There is a take.", extend: "A word of yours can grow." }[play.action],
    play.from ? `Look at ${play.from}.` : `It has ${play.word.length} letters and begins with ${play.word[0]}.`,
  ];
  if (play.twists.length) clues[1] += " You will need to twist.";
  if (play.blanks) clues[1] += " You will need a blank.";
  const more = () => {
    revealed += 1;
    showGently(play);
    $("plays").querySelector("button").focus();
  };
  fill("plays", el("div", { class: "card" }, clues.slice(0, revealed + 1).map((clue) => el("p", {}, clue)),
    revealed < 2 && el("button", { class: "main", onclick: more }, revealed ? "Show the answer" : "Tell me more")),
  revealed >= 2 && card(play));
}

const add = (face) => change({ beans: `${table.beans} ${face}`.trim() });

function askFace(tile, key) {
  const choose = (face) => () => { add(face); fill("faces"); key.focus(); };
  fill("faces", tile.faces.map((face) => el("button", { onclick: choose(face) }, face)));
  $("faces").firstChild.focus();
}

export function startHints(keys) {
  fill("keypad", keys.map((tile) => {
    const key = bean(tile, "button", {
      "aria-label": `Add ${[beanName(tile), ...tile.faces.slice(1)].join(" or ")}`,
      onclick: () => ($("ask-face").checked && tile.faces.length > 1 ? askFace(tile, key) : add(tile.face)),
    });
    if (tile.faces.length > 1) key.append(el("small", {}, tile.faces.slice(1).join(" ")));
    return key;
  }));
  let typedAt = -Infinity;
  $("beans").oninput = (event) => {
    change({ beans: $("beans").value }, event.timeStamp - typedAt > 2000); // One undo for a burst.
    typedAt = event.timeStamp;
  };
  const askWord = newestOnly("hints-error");
  $("add-word").onsubmit = (event) => {
    event.preventDefault();
    const [side, word] = [event.submitter?.value ?? "theirs", $("new-word").value.trim()];
    if (!word) return $("new-word").focus();
    return askWord(api("solve", { theirs: word, limit: 0 }), () => {
      $("new-word").value = "";
      change({ [side]: `${table[side]} ${word}`.trim() });
    });
  };
  $("undo").onclick = () => change(past.pop(), false);
  $("peek").onclick = () => $("total").scrollIntoView();
  $("undo-play").onclick = () => $("undo").click();
  $("swap").onclick = () => change({ theirs: table.mine, mine: table.theirs });
  $("clear").onclick = () => change({ beans: "", theirs: "", mine: "" });
  $("gentle").checked = Boolean(read("gentle"));
  $("their-blanks").value = read("their_blanks") || 0;
  $("gentle").onchange = $("their-blanks").onchange = () => change({}, false);
  change({}, false);
}
