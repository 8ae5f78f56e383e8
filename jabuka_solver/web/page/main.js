// Starts the page, and shows the view that the address names.
import { practiceGame, tableGame } from "./state/held_game.js";
import { notice } from "./state/notice.js";
import { reviewed } from "./state/reviews.js";
import { setup } from "./state/setup.js";
import { startBag } from "./widgets/bag.js";
import { $ } from "./widgets/dom.js";
import { ignoreDoubleTaps } from "./widgets/double_taps.js";
import { keepLasting } from "./widgets/lasting.js";
import { offlineInWords, openMenu } from "./widgets/menu.js";
import { closeSheet } from "./widgets/sheet.js";
import "./widgets/messages.js";
import * as explore from "./views/explore.js";
import * as guided from "./views/guided.js";
import * as judge from "./views/judge.js";
import * as practise from "./views/practise.js";
import * as puzzles from "./views/puzzles.js";
import * as review from "./views/review.js";
import * as table from "./views/table.js";

const views = { table, judge, explore, practise, puzzles, review, guided };
let current = null;

function showView() {
  const [asked, ...rest] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(views, asked) ? asked : "table";
  if (current && current !== name) {
    closeSheet();
    views[current].leave?.();
  }
  current = name;
  for (const view of Object.keys(views)) $(`view-${view}`).hidden = view !== name;
  for (const link of document.querySelectorAll("header a")) {
    const isCurrent = link.dataset.view === (name === "guided" ? "practise" : name);
    link.setAttribute("aria-current", isCurrent ? "page" : "false");
  }
  views[name].show(rest);
}

function showWaiting() {
  const waits = (held) => held.queue.length > 0 && !held.question;
  document.body.toggleAttribute("data-waiting", [tableGame, practiceGame].some(waits));
}

ignoreDoubleTaps();
for (const held of [tableGame, practiceGame]) held.addEventListener("change", showWaiting);
showWaiting();
const sharedBag = new URLSearchParams(location.search).get("bag"); // The Table clears the address.
Object.values(views).forEach((view) => view.start());
keepLasting();
$("menu").onclick = () =>
  openMenu({ practise: practiceGame, review: reviewed }[current] ?? tableGame);
addEventListener("hashchange", showView);
$("loading").remove();
showView();
startBag(sharedBag);

if (setup.site) {
  const { keepOffline } = await import("./site/offline.js");
  keepOffline({
    onReady: () => {
      setup.offline = true;
      document.querySelector(".offline")?.replaceChildren(offlineInWords());
    },
    onUpdate: (apply) =>
      notice.offer("A new version is ready. Your games are kept.", "Update", apply),
  });
}
