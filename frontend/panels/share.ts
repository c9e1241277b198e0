import { copyText } from "../lib/clipboard";
import { h } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { button } from "./button";

const LABEL = gettext("Share");

/**
 * Opens a phone's share sheet. Elsewhere it copies the text, and shows what was copied.
 * A sheet opens only just after a press, so the text is kept ready and a press asks for nothing.
 */
export class Share {
  readonly button = button(LABEL, () => this.share(), { kind: "primary", icon: "share" });
  readonly preview = h("pre", { class: "share-text", hidden: true });
  private lines?: string[];
  private accuracy?: string;
  /** It was pressed before the text came. */
  private isAwaited = false;

  constructor(private readonly say: (text: string) => void) {}

  setText(text: string): void {
    this.lines = text.split("\n");
    if (this.isAwaited) this.share();
  }

  setAccuracy(accuracy: number): void {
    this.accuracy = gettext("🎯 Accuracy %(accuracy)s", { accuracy: Math.floor(accuracy) });
  }

  /** The text will not come. */
  fail(): void {
    this.tell(gettext("Reload to share"));
  }

  private async share(): Promise<void> {
    const { preview, lines, accuracy = [] } = this;
    this.isAwaited = !lines;
    if (!lines) return this.tell(gettext("One moment…"));
    // The accuracy ends the story, which the address follows.
    const text = [lines.slice(0, -1), accuracy, lines.slice(-1)].flat().join("\n");
    this.label(LABEL);
    if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
      const refusal = await navigator.share({ text }).catch((error) => error);
      // The sheet was used, closed, or is still open from the first of two taps.
      if (!refusal || /Abort|InvalidState/.test(refusal.name)) return;
    }
    preview.textContent = text;
    preview.hidden = false;
    preview.scrollIntoView({ block: "nearest" });
    this.tell((await copyText(preview)) ? gettext("Copied") : gettext("Selected: now copy it"));
  }

  private tell(text: string): void {
    this.label(text);
    this.say(text);
  }

  private label(text: string): void {
    this.button.lastElementChild?.replaceChildren(text);
  }
}
