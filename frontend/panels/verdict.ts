import type { CoachWords } from "../games/game";
import { h, setChildren } from "../lib/dom";
import { gettext, sentences } from "../lib/i18n";
import { icon } from "../lib/icons";
import type { Attempt, Coach } from "../net/api";

/** The coach's verdict in the result panel. Its room is kept from the start, so nothing moves. */
export class Verdict {
  readonly root: HTMLElement;
  private readonly text = h(
    "span",
    {},
    h("span", { class: "studying" }, gettext("The coach is studying this game…")),
  );
  private isGiven = false;

  constructor(
    private readonly words: CoachWords,
    private readonly attempt: Attempt,
    private readonly say: (text: string) => void,
  ) {
    const href = `/attempts/${attempt.id}/review/`;
    this.root = h("a", { class: "coach-says", href }, this.text, icon("forward"));
  }

  show(coach: Coach): void {
    if (this.isGiven) return;
    this.isGiven = true;
    const source = this.words.isExact(coach)
      ? gettext("Coach’s verdict")
      : gettext("Coach’s estimate");
    const label =
      coach.accuracy === null
        ? source
        : gettext("%(source)s · Accuracy %(accuracy)s", {
            source,
            accuracy: Math.floor(coach.accuracy),
          });
    const verdict = this.words.verdict(coach, this.attempt.view);
    setChildren(
      this.text,
      h("small", {}, label),
      ...verdict.flatMap((each) => [" ", h("span", {}, each)]),
    );
    this.say(sentences(...verdict));
  }

  /** No more replies will come. */
  stopWaiting(): void {
    if (!this.isGiven) this.text.textContent = gettext("No word from the coach. Ask again.");
  }
}
