// Keeps the playground's files, so that it opens with no network. With one, it always takes the latest.

declare const FILES: string[];

/** The little of a service worker's scope that is used. Its own types clash with a page's. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as {
  registration: { scope: string };
  skipWaiting(): Promise<void>;
  addEventListener(kind: "install" | "fetch", listener: (event: WorkerEvent) => void): void;
};
const HOME = scope.registration.scope;
const ADDRESSES = [HOME, ...FILES.map((name) => new URL(name, HOME).href)];
/** Several playgrounds may be on one site. */
const CACHE = `zxrun ${HOME}`;

async function answer(request: Request, address: string, event: WorkerEvent): Promise<Response> {
  const cache = await caches.open(CACHE);
  const response = await fetch(request).catch(() => undefined);
  if (response?.ok) event.waitUntil(cache.put(address, response.clone()));
  return (response?.ok ? response : await cache.match(address)) ?? response ?? Response.error();
}

scope.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(ADDRESSES)));
  void scope.skipWaiting();
});

scope.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (ADDRESSES.includes(address)) event.respondWith(answer(event.request, address, event));
});

export {};
