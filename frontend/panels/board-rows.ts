import { h, setChildren } from "../lib/dom";
import { formatNumber, gettext, pgettext } from "../lib/i18n";
import { icon } from "../lib/icons";
import { animate } from "../lib/motion";
import type { Entry } from "../net/api";
import { playerLink } from "./company";

/** The table of a live board. A row slides to its new place. */
export class BoardRows {
  readonly root: HTMLElement;
  private readonly body = h("tbody");
  private rows = new Map<string, HTMLElement>();

  constructor(private readonly showsMoves: boolean) {
    const heading = (text: string, kind?: string) => h("th", { scope: "col", class: kind }, text);
    const head = h(
      "tr",
      {},
      heading(pgettext("place on a board", "Rank")),
      heading(gettext("Player")),
      heading(gettext("Score"), "number"),
      showsMoves && heading(gettext("Moves"), "number"),
    );
    const table = h("table", {}, h("thead", {}, head), this.body);
    this.root = h("div", { class: "leaderboard-rows", hidden: true }, table);
  }

  show(entries: Entry[]): void {
    this.root.hidden = entries.length === 0;
    const focused = this.body.querySelector(":focus")?.getAttribute("href");
    const tops = new Map([...this.rows].map(([player, row]) => [player, row.offsetTop]));
    this.rows = new Map(entries.map((entry) => [entry.player, this.row(entry)]));
    setChildren(this.body, ...this.rows.values());
    if (focused) this.body.querySelector<HTMLElement>(`[href="${focused}"]`)?.focus();
    if (tops.size) this.slideFrom(tops);
  }

  private slideFrom(tops: Map<string, number>): void {
    for (const [player, row] of this.rows) {
      const top = tops.get(player);
      if (top === row.offsetTop) continue;
      const translate = top === undefined ? "-2rem 0" : `0 ${top - row.offsetTop}px`;
      animate(row, { translate: [translate, "0 0"] }, { duration: 500 });
    }
  }

  private row({ rank, player, is_bot, score, moves, won, attempt }: Entry): HTMLElement {
    const points = attempt
      ? h(
          "a",
          { href: `/attempts/${attempt}/review/`, title: gettext("Watch this game") },
          formatNumber(score),
        )
      : formatNumber(score);
    const mark = is_bot ? [h("span", { class: "badge" }, gettext("Bot")), " "] : [];
    return h(
      "tr",
      { class: player === document.body.dataset.player && "me" },
      h("td", {}, h("span", { class: "rank", "data-rank": rank }, formatNumber(rank))),
      h("td", { class: "player" }, ...mark, playerLink(player)),
      h("td", { class: "number" }, won && icon("flag", gettext("Won")), points),
      this.showsMoves && h("td", { class: "number" }, formatNumber(moves)),
    );
  }
}
