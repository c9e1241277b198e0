/**
 * The service worker. It stores nothing and answers only a navigation that has failed, with the
 * offline page that the server has put before this script.
 */

declare const OFFLINE: { page: string; headers: Record<string, string> };

/** TypeScript's own types for a worker cannot be loaded beside those for a page. */
interface WorkerEvent {
  request: Request;
  preloadResponse?: Promise<Response | undefined>;
  addRoutes?(routes: object[]): Promise<void>;
  waitUntil(work: unknown): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** A browser that knows these rules never wakes the worker for anything else. */
const ROUTES = [
  { condition: { requestMode: "navigate", requestMethod: "GET" }, source: "fetch-event" },
  { condition: { urlPattern: "/*" }, source: "network" },
];

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(event.addRoutes?.(ROUTES).catch(() => {}));
});

// The browser then asks for a page while the worker wakes, and not afterwards.
self.addEventListener("activate", (event) => {
  event.waitUntil(self.registration.navigationPreload?.enable());
});

self.addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(pageFor(event));
});

async function pageFor({ preloadResponse, request }: WorkerEvent): Promise<Response> {
  const page = await Promise.resolve(preloadResponse)
    .then((preloaded) => preloaded ?? fetch(request))
    .catch(() => Response.error());
  // Firefox gives a failed preload as a response, where others throw.
  if (page.type !== "error") return page;
  return new Response(OFFLINE.page, { status: 503, headers: OFFLINE.headers });
}

export type {};
