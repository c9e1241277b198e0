import { backoff, sleep } from "../lib/time";

const TIMEOUT = 15_000;

/**
 * Puts another race's screen in the place of `root`, and returns it if that race can be seen.
 * Going to its address would leave full screen, and on a bad link end at the browser's error page.
 */
export async function goToScreen(root: HTMLElement, id: string): Promise<HTMLElement | null> {
  const path = `/races/${id}/screen/`;
  const page = await fetchPage(path);
  const fresh = page.querySelector<HTMLElement>("[data-room]");
  if (!fresh) return null;
  // Parsed without scripts, its contents have become elements.
  fresh.querySelector("noscript")?.remove();
  history.replaceState(null, "", path);
  document.title = page.title;
  root.replaceWith(fresh);
  return fresh;
}

async function fetchPage(path: string): Promise<Document> {
  for (let failures = 0; ; failures++) {
    const text = await fetch(path, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT) })
      .then((response) => (response.status < 500 ? response.text() : null))
      .catch(() => null);
    if (text !== null) return new DOMParser().parseFromString(text, "text/html");
    await sleep(backoff(failures));
  }
}
