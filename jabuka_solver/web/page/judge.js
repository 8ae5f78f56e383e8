// A dispute: the word, and then one tap for what it was.
import { shown, table } from "./hints.js";
import { $, api, beans, el, fill, newestOnly, steps } from "./shared.js";

const ask = newestOnly("judge-error");

const clear = () => ask(null, () => fill("verdict"));

function showClaims() {
  clear();
  const { theirs = [], mine = [] } = shown?.position ?? {};
  const claim = (text, how = "", laid = "") => el("button", { name: how, value: laid }, text);
  // Either side may be the caller, so every word can be taken or extended.
  const words = [...new Set([...theirs, ...mine].map((word) => word.laid))];
  fill("claims", claim("Is it a word?"), claim("Made from the pool", "make"),
    words.flatMap((laid) => [claim(`Took ${laid}`, "take", laid), claim(`Extended ${laid}`, "extend", laid)]));
}

function showVerdict(verdict) {
  const legal = verdict.action ? "✓ Legal" : `✓ “${verdict.word}” is a word`;
  fill("verdict", el("div", { class: "card" },
    el("p", { class: `ruling ${verdict.legal ? "good" : "bad"}` }, verdict.legal ? legal : "✕ Illegal"),
    verdict.tiles && beans(verdict.tiles, verdict.word),
    el("p", {}, verdict.reason ?? (verdict.action && steps(verdict))),
    el("p", { class: "soft" }, verdict.definition)));
}

export function startJudge() {
  showClaims();
  $("called").oninput = clear;
  addEventListener("table", showClaims);
  $("judge-form").onsubmit = (event) => {
    event.preventDefault();
    const { name, value } = event.submitter ?? {};
    const query = { word: $("called").value, ...(name && { beans: table.beans }), ...(value && { [name]: value }) };
    ask(api("check", query), showVerdict, () => fill("verdict"));
  };
}
