import { find } from "../lib/dom";
import { readSetting, saveSetting } from "../lib/storage";
import type { GameId } from "../net/api";

/** Two lines for a newcomer. They never cover the cards. */
export class Intro {
  private readonly key: string;

  constructor(
    private readonly root: HTMLElement,
    game: GameId,
    onDismiss: () => void,
  ) {
    this.key = `introduced-${game}`;
    root.hidden = readSetting(this.key) !== null;
    find(root, "button").addEventListener("click", () => {
      this.dismiss();
      onDismiss();
    });
  }

  dismiss(): void {
    this.root.hidden = true;
    saveSetting(this.key, "yes");
  }
}
