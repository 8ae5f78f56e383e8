// Serves one whole version of the site from the store. The builder joins store.js to this script,
// and writes the constants before both, so that any change to the site changes the script.

/* global VERSION, PARTS, FILES, PAGE */
import { NotOnHost, keyOf, openStore, stored } from "./store.js";

const ROOT = new URL("./", location.href).href;
const EVERY_FILE = [...Object.values(PARTS), ...FILES];
const TYPES = {
  css: "text/css; charset=utf-8",
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
};

let givingWay = null;

// One at a time, so that what Python needs in order to start has the line first.
async function storeEverything() {
  const store = await openStore(ROOT);
  for (const file of EVERY_FILE) {
    if (await store.match(keyOf(ROOT, file))) continue;
    await stored(ROOT, file, (error) => {
      throw error;
    });
  }
}

async function removeOtherVersions() {
  const store = await openStore(ROOT);
  const wanted = new Set(EVERY_FILE.map((file) => keyOf(ROOT, file)));
  for (const request of await store.keys()) {
    // A still newer version needs what it has fetched, and will tidy up in its turn.
    if (registration.installing || registration.waiting) return;
    if (!wanted.has(request.url)) await store.delete(request);
  }
}

function respond(body, path) {
  const type = TYPES[path.split(".").pop()] ?? "application/octet-stream";
  return new Response(body, { headers: { "Content-Type": type } });
}

async function serve(file) {
  try {
    return respond(await stored(ROOT, file), file.path);
  } catch (error) {
    if (error instanceof NotOnHost) await (givingWay ??= giveWay());
    return Response.error();
  }
}

// The store was cleared and the host has moved on, so this version can never be whole again.
async function giveWay() {
  const tabs = await clients.matchAll();
  await registration.unregister();
  // To go to the same address with its # would load nothing.
  for (const tab of tabs) tab.navigate(tab.url.split("#")[0]).catch(() => {});
}

async function answer({ data, ports: [port] }) {
  if (data === "switch") return skipWaiting();
  if (data === "version") return port.postMessage(VERSION);
  // A browser may have cleared the store since the install.
  const whole = await storeEverything().then(
    () => true,
    () => false,
  );
  port.postMessage(whole);
}

// If a file is missing, the install fails and the old version stays. The next try goes on from there.
addEventListener("install", (event) => event.waitUntil(storeEverything()));

addEventListener("activate", (event) => {
  event.waitUntil(clients.claim().then(removeOtherVersions));
});

addEventListener("message", (event) => event.waitUntil(answer(event)));

// Any other address goes to the network: it may be another site's. The worker gets its own parts.
addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !address.startsWith(ROOT)) return;
  const path = address.slice(ROOT.length) || "index.html";
  const file = FILES.find((each) => each.path === path);
  if (path === "index.html") {
    // It is in this script, since some hosts redirect it or add to it.
    event.respondWith(respond(PAGE, path));
  } else if (file) {
    event.respondWith(serve(file));
  }
});
