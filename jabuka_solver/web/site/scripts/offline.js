// Keeps the site for use offline, and tells of a new version.

import { VERSION } from "./version.js";

const SCRIPT = new URL("../service-worker.js", import.meta.url);
const FIRST_RETRY_MS = 2000;
const CHECK_EVERY_MS = 60 * 60_000;

// `onReady()` says that everything is stored. `onUpdate(apply)` says that a new version is too, and
// `apply()` switches to it and reloads.
export function keepOffline({ onReady, onUpdate }) {
  if (!navigator.serviceWorker) return;
  let registration, offered;
  let ready = false;
  let applied = false;

  function apply() {
    applied = true;
    if (registration.waiting) registration.waiting.postMessage("switch");
    else location.reload();
  }

  async function report() {
    const { active, waiting } = registration;
    if (active && waiting && waiting !== offered) {
      offered = waiting;
      onUpdate?.(apply);
    }
    // After an update, WebKit goes on calling the active worker "activating".
    if (!ready && active && (await ask(active, "store")) && !ready) {
      ready = true;
      onReady?.();
    }
  }

  function watch() {
    for (const worker of [registration.installing, registration.waiting, registration.active]) {
      worker?.addEventListener("statechange", report);
    }
    report();
  }

  async function check() {
    try {
      registration = await navigator.serviceWorker.register(SCRIPT, { updateViaCache: "none" });
      registration.addEventListener("updatefound", watch);
      watch();
      if (registration.active && !registration.installing) await registration.update();
    } catch {
      // It is offline, or the browser allows no storage. The page works on as it is.
    }
  }

  // A download can break with no "online" event to follow, so until all is stored it is tried again.
  function checkIn(pause) {
    setTimeout(() => {
      if (registration?.installing) return checkIn(pause);
      if (!ready || pause === CHECK_EVERY_MS) check();
      checkIn(ready ? CHECK_EVERY_MS : Math.min(2 * pause, CHECK_EVERY_MS));
    }, pause);
  }

  // Another tab may have switched. This one must follow, or it would load files of both versions.
  navigator.serviceWorker.addEventListener("controllerchange", async () => {
    const { controller } = navigator.serviceWorker;
    if (controller?.scriptURL !== SCRIPT.href) return;
    if (applied || (await ask(controller, "version")) !== VERSION) location.reload();
  });
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  checkIn(FIRST_RETRY_MS);
  check();
}

function ask(worker, question) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(question, [port2]);
  });
}
