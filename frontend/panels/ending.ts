import type { Game } from "../games/game";
import { type Child, h } from "../lib/dom";
import { formatList, formatNumber, gettext } from "../lib/i18n";
import type { Attempt, Review, Summary } from "../net/api";
import { get, persistently, poll } from "../net/http";
import { Achievements } from "./achievements";
import { detailRow } from "./details";
import { shareButton } from "./share";

const HEADINGS: Record<Exclude<Attempt["ending"], "won">, string> = {
  // Stuck, but undo can still reopen the game.
  "": gettext("No moves left"),
  stuck: gettext("No moves left"),
  resigned: gettext("You resigned"),
  too_long: gettext("You reached the move limit"),
  expired: gettext("Time ran out"),
  voided: gettext("This deal was voided"),
};

export interface EndingListener {
  say(text: string): void;
  setBestScore(score: number | null): void;
}

/** Sets the number in bold, wherever the language has put it. */
function emphasise(text: string, value: number): Child[] {
  const number = formatNumber(value);
  const at = text.indexOf(number);
  return at < 0
    ? [text]
    : [text.slice(0, at), h("strong", {}, number), text.slice(at + number.length)];
}

/** The result at once; then rank, par and the share button, as the server supplies them. */
export function endingPanel(
  { scoring }: Game,
  attempt: Attempt,
  nextSteps: Child[],
  listener: EndingListener,
): HTMLElement {
  const { id, view, challenge, moves, ending } = attempt;
  const heading = ending === "won" ? scoring.winHeading : HEADINGS[ending];
  const score = scoring.finalScore(view);
  const achievements = new Achievements(attempt, summaryChanged);
  let share: HTMLElement | undefined;
  const details = h("dl", { class: "itemised" }, ...scoring.details(view, moves).map(detailRow));
  const actions = h("div", { class: "cluster" }, ...nextSteps);
  const panel = h(
    "section",
    { class: "panel ending", tabindex: -1, "aria-labelledby": "ending-heading" },
    h("h2", { id: "ending-heading" }, heading),
    h("p", { class: "final-score" }, ...emphasise(score, view.score)),
    achievements.root,
    details,
    actions,
  );

  function summaryChanged(summary: Summary, texts: string[]): void {
    if (texts.length) listener.say(formatList(texts));
    listener.setBestScore(summary.best_score);
    share?.remove();
    share = shareButton(summary.share, listener.say);
    if (attempt.seq) actions.append(share);
  }

  /** The result is complete without these extras, so their failure is not shown. */
  async function addExtras(): Promise<void> {
    const wanted = () => panel.isConnected;
    const ask = <T>(request: () => Promise<T>) => persistently(request, wanted).catch(() => null);
    const summary = await ask(() => get<Summary>(`attempts/${id}/summary/`));
    if (summary) achievements.show(summary);
    if (!attempt.seq) return;
    const scores = summary?.review_locked
      ? summary
      : await ask(() => poll<Review>(`attempts/${id}/review/`, wanted));
    if (scores) details.append(...scoring.comparisons(scores).map(detailRow));
  }

  // Translators: Spoken as a game ends, such as "120 points. You resigned".
  const spoken = gettext("%(score)s. %(heading)s", { score, heading });
  listener.say(spoken);
  if (attempt.over && (attempt.seq || challenge)) addExtras();
  return panel;
}
