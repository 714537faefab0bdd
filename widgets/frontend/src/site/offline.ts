// The service worker. A file's address holds a hash of its content, so two releases can never be mixed.
// Only the page itself is asked of the network first, and it names the release.

declare const RELEASE: { version: string; files: string[] }; // the build writes it above this script

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(name: string, hear: (event: WorkerEvent) => void): void;
};
const { scope } = worker.registration;
const CACHE = `${scope} ${RELEASE.version}`;
const PAGE_PATIENCE_MS = 2000;

async function install(): Promise<void> {
  const page = await fetch(scope, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE.version)) throw new Error("The site is being replaced.");
  const cache = await caches.open(CACHE);
  for (const file of RELEASE.files) {
    const known = await caches.match(file);
    await (known ? cache.put(file, known) : cache.add(file));
  }
  await cache.put(scope, page);
  await worker.skipWaiting();
}

/** A tab that is still open may yet need a file of the release before. */
async function tidy(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function page(): Promise<Response> {
  const kept = await caches.match(scope, { cacheName: CACHE });
  const fresh = fetch(scope, { cache: "no-cache", signal: kept && AbortSignal.timeout(PAGE_PATIENCE_MS) });
  if (!kept) return fresh;
  return fresh.then(
    async (response) => (response.ok ? new Response(await response.blob(), response) : kept),
    () => kept,
  );
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(tidy()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (address === scope || address === `${scope}index.html`) event.respondWith(page());
  else if (address.startsWith(`${scope}files/`))
    event.respondWith(caches.match(address).then((kept) => kept ?? fetch(event.request)));
});
