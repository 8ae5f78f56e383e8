// The site's files in the browser's storage. The worker and the service worker both use it.
//
// A file is {path, sha256}, and is kept under its checksum. So two versions share what has not
// changed, and neither can ever be given a file of the other.

const STALL_MS = 30_000;

// The host answered, but not with the file that was wanted.
export class NotOnHost extends Error {}

// Each site on a host has a store of its own, named by its root address.
export function openStore(root) {
  return caches.open(`jabuka ${root}`);
}

export function keyOf(root, file) {
  return new URL(`stored/${file.sha256}`, root).href;
}

// A file's bytes as a Blob. If they had to be fetched and cannot be kept, `onUnkept` is told why.
export async function stored(root, file, onUnkept) {
  const key = keyOf(root, file);
  const get = async () => {
    try {
      const kept = await (await openStore(root)).match(key);
      if (kept) return await kept.blob();
    } catch {
      // There is no storage, as on plain HTTP. Keeping the file will fail too.
    }
    const blob = await download(root, file);
    try {
      await (await openStore(root)).put(key, new Response(blob));
    } catch (error) {
      onUnkept?.(error);
    }
    return blob;
  };
  // On a first visit both workers want each file at once, and only one should fetch it.
  if (!navigator.locks) return get();
  let began = false;
  try {
    return await navigator.locks.request(key, () => {
      began = true;
      return get();
    });
  } catch (error) {
    if (began) throw error;
    return get(); // A browser that blocks storage refuses locks too.
  }
}

// The browser's own cache often has the file already, but perhaps from another version.
async function download(root, file) {
  for (const cache of crypto.subtle ? ["force-cache", "reload"] : ["no-cache"]) {
    const blob = await fetchWhole(new URL(file.path, root), cache);
    if (blob && (await matches(blob, file))) return blob;
  }
  throw new NotOnHost(`The host does not have this version of ${file.path}.`);
}

// A download may take as long as it needs, but not stand still.
async function fetchWhole(address, cache) {
  const stalled = new AbortController();
  let timer;
  const moved = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
  };
  try {
    moved();
    const response = await fetch(address, { cache, signal: stalled.signal });
    if (!response.ok) return null;
    const reader = response.body.getReader();
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      moved();
    }
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}

async function matches(blob, file) {
  if (!crypto.subtle) return true; // Plain HTTP has none. There, gzip's own check has to do.
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256;
}
