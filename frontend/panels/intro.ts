import { find } from "../lib/dom";
import { recall, remember } from "../lib/memory";
import type { Game } from "../rules/view";

/** Two lines for a newcomer. They never stand between the player and the cards. */
export class Intro {
  private readonly key: string;

  constructor(
    private readonly root: HTMLElement,
    game: Game,
    onDismiss: () => void,
  ) {
    this.key = `introduced-${game}`;
    root.hidden = recall(this.key) !== null;
    find(root, "button").addEventListener("click", () => {
      this.dismiss();
      onDismiss();
    });
  }

  dismiss(): void {
    this.root.hidden = true;
    remember(this.key, "yes");
  }
}
