import { type Child, h, setChildren } from "../lib/dom";
import { count, figure } from "../lib/words";
import { get, patiently, poll } from "../net/http";
import type { Attempt, ReviewReply, Summary } from "../net/shapes";
import { BONUS_PER_STOCK_CARD, clearingBonus } from "../rules/summit";
import { announceResult } from "./leaderboard";
import { shareButton } from "./share";

const HEADINGS = {
  "": "No moves left",
  stuck: "No moves left",
  resigned: "You resigned",
  too_long: "The move limit is reached",
  expired: "Time ran out",
  voided: "This deal was voided",
};

export interface Host {
  say(text: string): void;
  learnBest(score: number | null): void;
}

function heading({ ending, game }: Attempt): string {
  if (ending !== "won") return HEADINGS[ending];
  return game === "summit" ? "You reached the summit!" : "In full bloom!";
}

function line(name: string, value: string): HTMLElement {
  return h("div", {}, h("dt", {}, name), h("dd", {}, value));
}

function itemised({ view, moves }: Attempt): HTMLElement[] {
  if (view.game === "sunflower") return [line("Moves", figure(moves))];
  if (view.status !== "won")
    return [line("Cards left on the table", figure(view.columns.flat().length))];
  const bonus = clearingBonus(view);
  return [
    line("Runs", figure(view.score - bonus)),
    line(`Clearing bonus, ${count(view.stock, "card")} × ${BONUS_PER_STOCK_CARD}`, `+${bonus}`),
  ];
}

function honours({ rank, total, new_best, streak }: Summary): string[] {
  return [
    rank && total ? `Rank ${figure(rank)} of ${figure(total)}` : "",
    new_best ? "New best score" : "",
    streak ? `${figure(streak)}-day streak` : "",
  ].filter(Boolean);
}

/** The result at once; then rank, par and the share button, as the server supplies them. */
export function endingPanel(attempt: Attempt, waysOn: Child[], host: Host): HTMLElement {
  const { id, view, challenge, moves } = attempt;
  const badges = h("p", { class: "cluster achievements" });
  const lines = h("dl", { class: "itemised" }, ...itemised(attempt));
  const actions = h("div", { class: "cluster" }, ...waysOn);
  const unit = view.game === "summit" ? " points" : " of 52 cards";
  const panel = h(
    "section",
    { class: "panel ending", tabindex: -1, "aria-labelledby": "ending-heading" },
    h("h2", { id: "ending-heading" }, heading(attempt)),
    h("p", { class: "final-score" }, h("strong", {}, figure(view.score)), unit),
    badges,
    lines,
    actions,
  );

  async function addSummary(): Promise<void> {
    const summary = await patiently(() => get<Summary>(`attempts/${id}/summary/`));
    const { rank } = summary;
    const won = attempt.ending === "won";
    if (rank && challenge) announceResult(challenge, { rank, score: view.score, moves, won });
    if (!panel.isConnected) return;
    const earned = honours(summary);
    setChildren(badges, ...earned.map((text) => h("span", { class: "badge warning" }, text)));
    if (earned.length) host.say(`${earned.join(". ")}.`);
    host.learnBest(summary.best_score);
    actions.append(shareButton(summary.share, host.say));
  }

  async function addMarks(): Promise<void> {
    const reply = await poll<ReviewReply>(`attempts/${id}/review/`, () => panel.isConnected);
    if (view.game !== "summit" || reply?.par == null || reply.fair_score === null) return;
    lines.append(
      line("To beat: a fair player’s score", figure(reply.fair_score)),
      line("Par, knowing the stock", figure(reply.par)),
    );
  }

  host.say(`${figure(view.score)}${unit}. ${heading(attempt)}`);
  // The result stands without these extras, so their failure is not worth an alarm.
  if (attempt.over && attempt.seq)
    queueMicrotask(() => Promise.allSettled([addSummary(), addMarks()]));
  return panel;
}
