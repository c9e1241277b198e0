import { FORMATS } from "../lib/moments";

/**
 * Rewrites the server's `<time>` elements as they arrive: while the page loads, so before they are
 * painted, and when it fetches itself again or copies a template.
 */
export function keepTimesLocal(): void {
  const elements = document.getElementsByTagName("time");
  const written = new Map<string, string | undefined>();
  function rewrite(): void {
    for (const element of elements) {
      const { as = "" } = element.dataset;
      const key = as + element.dateTime;
      if (!written.has(key)) written.set(key, FORMATS[as]?.(new Date(element.dateTime)));
      const text = written.get(key);
      if (text && element.textContent !== text) element.textContent = text;
    }
  }
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(rewrite).observe(document, { ...changes, attributeFilter: ["datetime"] });
  rewrite();
}
