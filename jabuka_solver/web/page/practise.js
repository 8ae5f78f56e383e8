// A whole game against a robot. The server holds it, and this tab remembers which.
import { $, adviceTitle, api, beans, counted, el, fill, newestOnly, playCard } from "./shared.js";

const ask = newestOnly("practise-error");
let game = null;
let moving = false;

function show(state) {
  game = state;
  $("robot").value = game.sides[1].name;
  sessionStorage.setItem("game", game.id);
  const over = game.phase === "over";
  const tied = game.phase === "tie_break";
  const side = ({ name, score, blanks, words }) => el("div", { class: "card" },
    el("h2", {}, `${name} · ${counted(score, "bean")} · ${counted(blanks, "blank")}`),
    el("div", { class: "words" }, words.map((word) => beans(word.tiles, word.word))));
  const pool = game.face_down ? `Pool · ${game.face_down} face down` : "Pool · the next play ends the game";
  fill("board", [...game.sides].reverse().map(side), !over && el("div", { class: "card" },
    el("h2", {}, tied ? "Tie-break · call your longest word" : pool), beans(game.pool)));
  const result = game.winners.length > 1 ? "It is a draw." : game.winners[0] === 0 ? "You win!" : "The robot wins.";
  $("news").textContent = [...game.news, over && game.ending === "jabuka" && "JABUKA!", over && result].filter(Boolean).join(" ");
  $("move").hidden = over;
  $("hint").hidden = tied;
  $("flip").textContent = game.face_down ? "Flip" : "Pass";
  fill("advice", game.review.length && el("h2", {}, "The best plays that you missed"), game.review.map((play) => playCard(play)));
  if (over) $("advice").focus({ preventScroll: true });
}

async function move(word) {
  if (moving) return; // A second tap would be a second move.
  moving = true;
  await ask(api(`games/${game.id}/moves`, {}, { word }), (state) => {
    $("my-word").value = "";
    show(state);
  });
  moving = false;
}

function showHints(hints) {
  const plays = hints.advice.slice(0, 4);
  fill("advice", el("h2", {}, adviceTitle(hints)),
    plays.map((play) => playCard(play, () => { $("flip").focus(); move(play.laid); })));
  $("advice").scrollIntoView({ block: "nearest" });
}

export function startPractise() {
  $("new-game").onsubmit = (event) => {
    event.preventDefault();
    ask(api("games", {}, { robot: $("robot").value }), show);
  };
  $("move").onsubmit = (event) => {
    event.preventDefault();
    move($("my-word").value);
  };
  $("flip").onclick = () => move(null);
  $("hint").onclick = () => moving || ask(api(`games/${game.id}/hints`), showHints);
  const id = sessionStorage.getItem("game");
  if (id) ask(api(`games/${id}`), show, () => sessionStorage.removeItem("game"));
}
