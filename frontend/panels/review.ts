import { type Child, h, setChildren } from "../lib/dom";
import { capital, figure } from "../lib/words";
import type { Mistake, Replay, ReviewReply, SummitReview, SunflowerReview } from "../net/shapes";
import type { Move, View } from "../rules/view";
import { moveName } from "../table/speech";
import { button } from "./button";
import { Chart } from "./chart";

/** Shows the game before move `at`, and points out a better move there if one is given. */
type Visit = (at: number, better?: Move) => void;

/** What the solver says of a game, in words that lead back to the positions. */
export class ReviewPanel {
  private chart?: Chart;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Replay,
    private readonly visit: Visit,
  ) {}

  show(reply: ReviewReply): void {
    const { review } = reply;
    if (!review) setChildren(this.root, ...this.marks(reply), ...locked(reply));
    else if ("reachable" in review)
      setChildren(this.root, ...this.marks(reply), ...this.summit(review));
    else setChildren(this.root, ...this.sunflower(review));
  }

  point(at: number | null): void {
    this.chart?.point(at);
  }

  private marks({ par, fair_score }: ReviewReply): Child[] {
    if (this.game.game !== "summit" || par === null || fair_score === null) return [];
    const score = this.game.views.at(-1)?.score ?? 0;
    const lead = score - fair_score;
    const verdict = lead
      ? `${figure(Math.abs(lead))} ${lead > 0 ? "ahead of" : "behind"}`
      : "Level with";
    const mark = (name: string, value: number) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, figure(value)));
    return [
      h("h2", {}, score === par ? "A perfect game" : `${verdict} the fair player`),
      h(
        "dl",
        { class: "figures" },
        mark("Score", score),
        mark("Fair player", fair_score),
        mark("Par", par),
      ),
      h(
        "p",
        { class: "small muted" },
        "Par knows the order of the stock, which no player does. The fair player sees only the face-up cards, so its score is the mark to beat.",
      ),
    ];
  }

  private summit(review: SummitReview): Child[] {
    const scores = this.game.views.map(({ score }) => score);
    this.chart = new Chart(review, scores, this.visit);
    const mistakes = review.costliest.map((mistake) =>
      h("li", {}, this.mistake(mistake, `−${figure(mistake.cost)}`)),
    );
    return [
      this.chart.element,
      h("h3", {}, "Costliest moves"),
      mistakes.length
        ? h("ol", { class: "mistakes" }, ...mistakes)
        : h("p", {}, "No move gave anything away."),
      !review.winnable && h("p", { class: "small muted" }, "This deal could not be cleared."),
    ];
  }

  private sunflower({
    score,
    winnable,
    last_winnable: last,
    losing_move,
    rescue,
  }: SunflowerReview): Child[] {
    const says = (heading: string, text: string) => [h("h2", {}, heading), h("p", {}, text)];
    if (score === 52)
      return says("A win", `All 52 cards went home in ${this.game.moves.length} moves.`);
    if (winnable === false)
      return says("No way to win", "The solver has proved that this deal cannot be won.");
    if (last === null)
      return says(
        "Too hard to call",
        "The solver found neither a win nor a proof that there is none.",
      );

    const caveat = h(
      "p",
      { class: "small muted" },
      "The solver knows the hidden cards, which no player does.",
    );
    if (losing_move) {
      const text = `The game could be won until move ${last + 1}, and not after it.`;
      return [
        ...says("The move that lost it", text),
        h("div", { class: "mistakes" }, this.mistake(losing_move, "Lost")),
        caveat,
      ];
    }
    const verdict =
      last === this.game.moves.length
        ? says("It could still be won", "There was a way to win from the final position.")
        : says(
            "The last sure footing",
            `After ${last} moves the game could still be won. The solver could not decide the next position.`,
          );
    const show = button("Show that position", () => this.visit(last, rescue?.[0]), {
      kind: "small",
    });
    return [...verdict, h("p", {}, show), caveat];
  }

  private mistake({ at, move, better }: Mistake, cost: string): HTMLElement {
    const view = this.game.views[at] as View;
    return h(
      "button",
      { type: "button", onclick: () => this.visit(at, better) },
      h("strong", {}, `Move ${at + 1}`),
      h("span", { class: "badge error" }, cost),
      h(
        "span",
        {},
        `${capital(moveName(view, move))}. `,
        h("em", {}, `Better: ${moveName(view, better)}.`),
      ),
    );
  }
}

function locked({ unlocks_at }: ReviewReply): Child[] {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const when = new Date(unlocks_at ?? "").toLocaleString(undefined, style);
  return [
    h("h2", {}, "More once the deal is sealed"),
    h(
      "p",
      { class: "small" },
      `Others are still playing these cards. The solver’s review, the best line and practice open on ${when}.`,
    ),
  ];
}
