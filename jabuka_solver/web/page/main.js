import { startExplore } from "./explore.js";
import { startHints } from "./hints.js";
import { startJudge } from "./judge.js";
import { startPractise } from "./practise.js";
import { $, api, features, newestOnly } from "./shared.js";

function showView() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    $(link.hash.slice(1)).hidden = link !== current;
    if (link === current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

for (const link of document.querySelectorAll("nav a")) {
  // Replacing the address keeps one table for all the views, whatever the Back button does.
  link.onclick = (event) => {
    event.preventDefault();
    history.replaceState(null, "", link.hash);
    showView();
  };
}
addEventListener("hashchange", showView);
showView();
newestOnly("hints-error")(api("beans"), (set) => {
  features.definitions = set.definitions;
  $("credit").textContent = [
    set.estimated && "Practice games use estimated bean counts.",
    set.definitions && "Definitions are based on Princeton's WordNet.",
  ].filter(Boolean).join(" ");
  startHints(set.keys);
  startJudge();
  startExplore();
  startPractise();
});
