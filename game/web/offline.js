// The service worker. It keeps one whole build, and uses it only where the network fails or stalls, or a file cannot change.
// The bundler fills in the first two constants, so each build is a new worker.

const PACKAGE = "{package}";
const FILES = "{files}".split(" ");
const PATIENCE_MS = 5000;
// A host may let the browser keep a page for minutes after it has dropped that page's package.
const FRESH = { cache: "no-cache" };
// Several copies of the game may share an origin.
const SHELF = `coyote-clash ${registration.scope} `;

async function keepThisBuild() {
  const index = await fetch(".", FRESH);
  if (!(await index.clone().text()).includes(PACKAGE)) throw new Error("the page is of another build by now");
  const cache = await caches.open(SHELF + PACKAGE);
  await cache.addAll(FILES.map((file) => new Request(file, file.includes(PACKAGE) ? {} : FRESH)));
  await cache.put(".", index);
  // A page that is open has loaded all that it needs.
  await skipWaiting();
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(SHELF) && name !== SHELF + PACKAGE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function answer(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const kept = await caches.match(url, { cacheName: SHELF + PACKAGE, ignoreVary: true });
  if (!kept) return fetch(request);
  if (url.includes(PACKAGE)) return kept;
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetch(request, FRESH).then((fresh) => (fresh.status < 500 ? fresh : kept), () => kept), patience]);
}

addEventListener("install", (event) => event.waitUntil(keepThisBuild()));
addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(registration.scope)) event.respondWith(answer(event.request));
});
