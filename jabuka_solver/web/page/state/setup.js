// What the page needs to draw itself before it has asked anything. answers/questions.py writes it.
import { notice } from "./notice.js";

async function load() {
  for (;;) {
    try {
      return await (await fetch("setup.json", { cache: "no-cache" })).json();
    } catch {
      notice.say("setup", "The page has not loaded yet. Still trying…");
      await new Promise((done) => setTimeout(done, 1000));
    }
  }
}

export const setup = await load();
notice.clear("setup");
