import { find } from "../lib/dom";
import { gettext } from "../lib/i18n";

const TIMEOUT = 10_000;
const NEWS_TIME = 4_000;

/** Mounts on `exports/buttons.html`. The text is fetched at the press, since a board may be live. */
export function mountExport(root: HTMLElement): void {
  const label = find(root, "button span");
  const preview = find(root, "pre");
  const usual = label.textContent ?? "";
  const selected = gettext("Selected: now copy it");
  let timer: number | undefined;
  let isBusy = false;
  const showLater = (text: string, delay: number) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => label.replaceChildren(text), delay);
  };
  find(root, "button").addEventListener("click", async () => {
    if (isBusy) return;
    isBusy = true;
    showLater(gettext("One moment…"), 400);
    try {
      // Safari copies a selection only during a press, which a second one gives it.
      const isCopied =
        (label.textContent === selected && copySelected(preview)) ||
        (await copy(fetchText(root.dataset.export ?? ""), preview));
      preview.hidden = isCopied;
      label.textContent = isCopied ? gettext("Copied") : selected;
      if (!isCopied) preview.scrollIntoView({ block: "nearest" });
    } catch {
      label.textContent = gettext("Not copied. Try again");
    }
    showLater(usual, NEWS_TIME);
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

async function copy(text: Promise<string>, preview: HTMLElement): Promise<boolean> {
  // Safari lets only the press itself write, so the clipboard is promised the text.
  const blob = text.then((each) => new Blob([each], { type: "text/plain" }));
  try {
    await Promise.all([
      blob,
      navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
    ]);
    return true;
  } catch {
    preview.textContent = await (await blob).text();
    preview.hidden = false;
    return copySelected(preview);
  }
}

/** The only way on plain HTTP, which has no clipboard. */
function copySelected(preview: HTMLElement): boolean {
  getSelection()?.selectAllChildren(preview);
  return document.execCommand("copy");
}
