import { copyText } from "../lib/clipboard";
import { find } from "../lib/dom";
import { gettext } from "../lib/i18n";

const TIMEOUT = 10_000;
const NEWS_TIME = 3_000;

/** Mounts on `exports/buttons.html`. The text is fetched at the press, since a board may be live. */
export function mountExport(root: HTMLElement): void {
  const label = find(root, "button span");
  const usual = label.textContent;
  let timer: number | undefined;
  let isBusy = false;
  find(root, "button").addEventListener("click", async () => {
    if (isBusy) return;
    isBusy = true;
    clearTimeout(timer);
    timer = window.setTimeout(() => label.replaceChildren(gettext("One moment…")), 400);
    const news = await copy(fetchText(root.dataset.export ?? ""), find(root, "pre")).catch(() =>
      gettext("Not copied. Try again"),
    );
    clearTimeout(timer);
    label.textContent = news;
    timer = window.setTimeout(() => label.replaceChildren(usual ?? ""), NEWS_TIME);
    isBusy = false;
  });
}

async function fetchText(csv: string): Promise<string> {
  // A redirect would lead to the page for signing in.
  const options = { redirect: "error", signal: AbortSignal.timeout(TIMEOUT) } as const;
  const response = await fetch(csv.replace(".csv", ".txt"), options);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function copy(text: Promise<string>, preview: HTMLElement): Promise<string> {
  preview.hidden = true;
  try {
    // Safari lets only the press itself write, so the clipboard is promised the text.
    const blob = text.then((each) => new Blob([each], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    preview.textContent = await text;
    preview.hidden = false;
    // Over plain HTTP, most browsers still copy a selection soon after a press.
    if (!((await copyText(preview)) || document.execCommand("copy"))) {
      preview.scrollIntoView({ block: "nearest" });
      return gettext("Selected: now copy it");
    }
    preview.hidden = true;
  }
  return gettext("Copied");
}
