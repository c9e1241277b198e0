import { h } from "../lib/dom";
import { button } from "./button";

/** Opens a phone's share sheet. Elsewhere it copies the text, and shows what was copied. */
export function shareButton(text: string, say: (text: string) => void): HTMLElement {
  const preview = h("pre", { class: "share-text" }, text);

  async function share(): Promise<void> {
    if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
      // Closing the sheet rejects, and needs no answer.
      return navigator.share({ text }).catch(() => {});
    }
    element.parentElement?.after(preview);
    let outcome = "Copied";
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A site on plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(preview);
      outcome = "Copy the text below";
    }
    element.lastElementChild?.replaceChildren(outcome);
    say(`${outcome}.`);
  }

  const element = button("Share", share, { icon: "share" });
  return element;
}
