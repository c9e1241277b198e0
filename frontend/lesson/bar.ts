import type { Step } from "../games/lesson";
import { find, h } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { animate } from "../lib/motion";
import { range } from "../lib/range";

/** The instruction beside the cards, under a line that shows how far the lesson has come. */
export class LessonBar {
  private readonly track: HTMLElement;

  constructor(
    private readonly root: HTMLElement,
    private readonly steps: number,
  ) {
    this.track = find(root, "[role=progressbar]");
    this.track.setAttribute("aria-valuemax", String(steps));
    this.track.append(...range(steps).map(() => h("span")));
  }

  showStep(done: number, { topic, text }: Step): void {
    const count = gettext("Step %(step)s of %(steps)s", { step: done + 1, steps: this.steps });
    this.show(done, topic, count, text);
  }

  /** A screen reader speaks what takes the focus, and the way on is one Tab away. */
  showWin(heading: string, score: string, farewell: string): void {
    this.show(this.steps, heading, score, farewell);
    find(this.root, "[data-onward]").hidden = false;
    this.root.focus({ preventScroll: true });
  }

  private show(done: number, topic: string, count: string, text: string): void {
    const { root, track } = this;
    if (track.getAttribute("aria-valuenow") === String(done)) return;
    track.setAttribute("aria-valuenow", String(done));
    for (const [index, part] of [...track.children].entries()) {
      part.className = index < done ? "done" : index === done ? "current" : "";
    }
    find(root, "#topic").textContent = topic;
    find(root, "[data-count]").textContent = count;
    const instruction = find(root, "#instruction");
    instruction.textContent = text;
    animate(instruction, { opacity: [0, 1], translate: ["0 0.4rem", "0 0"] }, { duration: 350 });
  }
}
