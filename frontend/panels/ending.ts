import type { Game, SolverScores } from "../games/game";
import { type Child, h, setChildren } from "../lib/dom";
import { formatList, formatNumber, gettext } from "../lib/i18n";
import type { Attempt, Review, Summary } from "../net/api";
import { get, persistently } from "../net/http";
import { followReview } from "../net/reviews";
import { Achievements } from "./achievements";
import { detailRow } from "./details";
import { nextDeal } from "./next-deal";
import { Share } from "./share";
import { type Target, targetOutcome } from "./target";
import { Verdict } from "./verdict";

export const HEADINGS: Record<Exclude<Attempt["ending"], "won">, string> = {
  // Stuck, but undo can still reopen the game.
  "": gettext("No moves left"),
  stuck: gettext("No moves left"),
  resigned: gettext("You resigned"),
  too_long: gettext("You reached the move limit"),
  expired: gettext("Time ran out"),
  voided: gettext("This deal was cancelled"),
};

export interface EndingListener {
  say(text: string): void;
  setBestScore(score: number | null): void;
}

/** Sets the number in bold, wherever the language has put it. */
export function emphasise(text: string, value: number): Child[] {
  const number = formatNumber(value);
  const at = text.indexOf(number);
  return at < 0
    ? [text]
    : [text.slice(0, at), h("strong", {}, number), text.slice(at + number.length)];
}

/**
 * The result at once; then rank, the next deal and the verdict, as the server supplies them.
 * The buttons are all there from the start, and keep their places.
 */
export function endingPanel(
  { scoring, coach }: Game,
  attempt: Attempt,
  nextSteps: Child[],
  listener: EndingListener,
  target?: Target | null,
): HTMLElement {
  const { id, game, view, moves, ending, over } = attempt;
  const heading = ending === "won" ? scoring.winHeading : HEADINGS[ending];
  const score = scoring.finalScore(view);
  const achievements = new Achievements(attempt, summaryChanged);
  const isReviewed = over && attempt.seq > 0;
  const share = isReviewed ? new Share(listener.say) : undefined;
  const verdict = isReviewed && coach ? new Verdict(coach, attempt, listener.say) : undefined;
  const outcome = target && targetOutcome(target, attempt);
  let scores: SolverScores = { par: null, fair_score: null };
  const details = h("dl", { class: "itemised" });
  const next = h("div", { class: "up-next" });
  const urging = document.querySelector<HTMLTemplateElement>("template[data-after-result]");
  const panel = h(
    "section",
    { class: "panel ending result", tabindex: -1, "aria-labelledby": "ending-heading" },
    h(
      "div",
      { class: "story" },
      h("h2", { id: "ending-heading" }, heading),
      h("p", { class: "final-score" }, ...emphasise(score, view.score)),
      outcome,
      achievements.root,
      verdict?.root,
      details,
      share?.preview,
    ),
    h(
      "div",
      { class: "onward" },
      share?.button,
      over && next,
      h("div", { class: "other-steps" }, ...nextSteps),
      over && urging?.content.cloneNode(true),
    ),
  );

  function summaryChanged(summary: Summary, texts: string[]): void {
    if (texts.length) listener.say(formatList(texts));
    listener.setBestScore(summary.best_score);
    setChildren(next, nextDeal(game, summary));
    share?.setText(summary.share);
  }

  /** The solver's rows keep their room for as long as its scores may come. */
  function showDetails(latest: SolverScores, isLast = false): void {
    scores = latest;
    const compares = isReviewed && !(isLast && scores.par === null);
    const rows = [
      ...scoring.details(view, moves),
      ...(compares ? scoring.comparisons(scores) : []),
    ];
    details.replaceChildren(...rows.map(detailRow));
  }

  function hear(reply: Review): void {
    showDetails(reply);
    if (!reply.coach) return;
    verdict?.show(reply.coach);
    if (reply.coach.accuracy !== null) share?.setAccuracy(reply.coach.accuracy);
  }

  /** The result is complete without these extras, so their failure is no error. */
  async function addExtras(): Promise<void> {
    const wanted = () => panel.isConnected;
    const path = `attempts/${id}/summary/`;
    const summary = await persistently(() => get<Summary>(path), wanted).catch(() => null);
    if (summary) achievements.show(summary);
    else share?.fail();
    if (!isReviewed) return;
    if (summary?.review_locked) showDetails(summary);
    if (verdict || !summary?.review_locked) await followReview(id, hear, wanted).catch(() => null);
    verdict?.stopWaiting();
    showDetails(scores, true);
  }

  showDetails(scores);
  // Translators: Spoken as a game ends, such as "120 points. You resigned".
  const spoken = gettext("%(score)s. %(heading)s", { score, heading });
  listener.say(spoken);
  if (outcome) listener.say(outcome.textContent ?? "");
  if (over) addExtras();
  return panel;
}
