import { find, h, setChildren } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { PACK } from "../rules/cards";

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function shuffled(game: string, seed: string): Promise<string> {
  const keyed = PACK.map(async (card) => (await sha256(`${game}:${seed}:${card}`)) + card);
  const sorted = (await Promise.all(keyed)).sort();
  return sorted.map((key) => key.slice(-2)).join(" ");
}

function verdict(tone: string, text: string): HTMLElement {
  return h("p", { class: `message small ${tone}` }, text);
}

/** Checks a sealed deal, on the markup of `fairness/proof.html`. */
export async function mountProof(root: HTMLElement): Promise<void> {
  setChildren(find(root, "[data-verdict]"), await check(root));
}

async function check(root: HTMLElement): Promise<HTMLElement> {
  if (!crypto.subtle) {
    return verdict(
      "warning",
      gettext(
        "Not checked: browsers offer SHA-256 only on HTTPS, and this page came over plain HTTP. Use the shell command below.",
      ),
    );
  }
  const seed: string = JSON.parse(root.dataset.seed ?? "");
  const deck = find(root, "[data-deck]").textContent;
  if ((await sha256(`${seed}:${deck}`)) !== find(root, "[data-commitment]").textContent) {
    return verdict(
      "error",
      gettext("Check failed: the seed and deck do not match the commitment."),
    );
  }
  if ("pasted" in root.dataset)
    return verdict("success", gettext("Checked in your browser: the cards match the commitment."));
  return (await shuffled(root.dataset.game ?? "", seed)) === deck
    ? verdict(
        "success",
        gettext(
          "Checked in your browser: the cards match the commitment, and the seed gives this deck.",
        ),
      )
    : verdict("error", gettext("Check failed: the seed does not give this deck."));
}
