import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { find, h, setChildren } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { PACK } from "../rules/cards";

/** The browser's own SHA-256 is missing from pages that came over plain HTTP. */
function hashOf(text: string): string {
  return bytesToHex(sha256(new TextEncoder().encode(text)));
}

function shuffled(game: string, seed: string): string {
  const sorted = PACK.map((card) => hashOf(`${game}:${seed}:${card}`) + card).sort();
  return sorted.map((key) => key.slice(-2)).join(" ");
}

function verdict(tone: string, text: string): HTMLElement {
  return h("p", { class: `message small ${tone}` }, text);
}

/** Checks a sealed deal, on the markup of `fairness/proof.html`. */
export function mountProof(root: HTMLElement): void {
  setChildren(find(root, "[data-verdict]"), check(root));
}

function check(root: HTMLElement): HTMLElement {
  const seed: string = JSON.parse(root.dataset.seed ?? "");
  const deck = find(root, "[data-deck]").textContent;
  if (hashOf(`${seed}:${deck}`) !== find(root, "[data-commitment]").textContent) {
    return verdict(
      "error",
      gettext("Check failed: these are not the cards that were fixed at the start."),
    );
  }
  if ("pasted" in root.dataset)
    return verdict(
      "success",
      gettext("Checked in your browser: these cards were fixed at the start."),
    );
  return shuffled(root.dataset.game ?? "", seed) === deck
    ? verdict(
        "success",
        gettext(
          "Checked in your browser: these cards were fixed at the start, and the shuffle is right.",
        ),
      )
    : verdict("error", gettext("Check failed: the shuffle does not give these cards."));
}
