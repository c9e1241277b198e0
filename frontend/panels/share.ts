import { copyText } from "../lib/clipboard";
import { h } from "../lib/dom";
import { gettext } from "../lib/i18n";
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
    const outcome = (await copyText(preview)) ? gettext("Copied") : gettext("Copy the text below");
    element.lastElementChild?.replaceChildren(outcome);
    say(outcome);
  }

  const element = button(gettext("Share"), share, { icon: "share" });
  return element;
}
