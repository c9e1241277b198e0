import { find, mountAll } from "../lib/dom";
import { readSetting, saveSetting } from "../lib/storage";
import type { GameId } from "../net/api";

const keyOf = (game: GameId) => `introduced-${game}`;

/** This device is no longer offered the game's lesson. */
export function markIntroduced(game: GameId): void {
  saveSetting(keyOf(game), "yes");
}

/** What a table shows only to a newcomer: the rule in one line, and the offer of a lesson. */
export class Intro {
  private shown = false;

  constructor(
    root: HTMLElement,
    private readonly game: GameId,
    onDismiss: () => void,
  ) {
    this.show(readSetting(keyOf(game)) === null);
    mountAll("[data-lesson-link]", (link) => {
      const next = location.pathname + location.search;
      (link as HTMLAnchorElement).search = String(new URLSearchParams({ next }));
    });
    find(root, "button").addEventListener("click", () => {
      this.dismiss();
      onDismiss();
    });
  }

  dismiss(): void {
    if (!this.shown) return;
    this.show(false);
    markIntroduced(this.game);
  }

  private show(shown: boolean): void {
    this.shown = shown;
    mountAll(".intro, .lesson-offer", (part) => part.toggleAttribute("hidden", !shown));
  }
}
