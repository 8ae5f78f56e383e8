// `jabuka serve` answers with this where a site keeps its service worker. A site that was once at
// the same address would otherwise go on showing in the server's place.

addEventListener("install", () => skipWaiting());

addEventListener("activate", (event) => {
  const giveWay = async () => {
    await registration.unregister();
    // To go to the same address with its # would load nothing.
    for (const tab of await clients.matchAll()) tab.navigate(tab.url.split("#")[0]).catch(() => {});
  };
  event.waitUntil(giveWay());
});
