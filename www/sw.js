// Keeps one whole release for use offline. The build puts RELEASE above this line.
const { scope } = registration;
// Other copies of the site may share this origin, and so its caches.
const PREFIX = `pantrypilot ${scope} `;
const CACHE = PREFIX + RELEASE.id;

async function install() {
  const cache = await caches.open(CACHE);
  const keep = async (path) => {
    const unchanged = await caches.match(path);
    await (unchanged ? cache.put(path, unchanged) : cache.add(path));
  };
  await Promise.all(RELEASE.assets.map(keep));
}

async function activate() {
  // Caches are listed oldest first. A later one is a newer release, still installing.
  const names = await caches.keys();
  const older = names.slice(0, names.indexOf(CACHE)).filter((name) => name.startsWith(PREFIX));
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request, asset) {
  const kept = await caches.match(asset, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  // Some hosts redirect x.html to x, and a navigation refuses a response that was redirected.
  return kept.redirected ? new Response(kept.body, kept) : kept;
}

addEventListener("install", (event) => {
  // Where it can, the browser then reads assets from the cache without a call to this worker.
  event.addRoutes?.({ condition: { urlPattern: "assets/*" }, source: { cacheName: CACHE } });
  event.waitUntil(install());
});
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  const asset = RELEASE.twins[path] ?? RELEASE.twins[`${path}.html`] ?? path;
  if (RELEASE.assets.includes(asset)) event.respondWith(answer(event.request, asset));
});
