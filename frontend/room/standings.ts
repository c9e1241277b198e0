import { h, setChildren } from "../lib/dom";
import { formatNumber, formatPoints, gettext } from "../lib/i18n";
import { animate } from "../lib/motion";
import type { Race } from "../race/documents";
import { colourHikers, hiker } from "../race/hiker";
import { nameOf, type Placed, placed } from "../race/racers";

const ROWS = 10;
/** With fewer racers than this, the rows grow no larger. */
const FEWEST_ROWS = 7;
const PAGE_TIME = 5_000;

/** The leaders stay in sight. Everyone else takes their turn beside them, a page at a time. */
export class Standings {
  private race?: Race;
  private page = 0;
  private readonly timer = setInterval(() => this.turnPage(), PAGE_TIME);
  private rows = new Map<string, HTMLElement>();

  constructor(private readonly root: HTMLElement) {}

  show(race: Race): void {
    this.race = race;
    const places = placed(race.players, race.state === "running" ? "score" : "points");
    if ((this.page + 1) * ROWS >= places.length) this.page = 0;
    const rest = places.slice(ROWS).slice(this.page * ROWS, (this.page + 1) * ROWS);
    const before = new Map([...this.rows].map(([name, row]) => [name, row.offsetTop]));
    this.rows = new Map();
    const rows = Math.max(FEWEST_ROWS, Math.min(ROWS, places.length));
    this.root.style.setProperty("--rows", String(rows));
    setChildren(
      this.root,
      this.table(gettext("Leaders"), race, places.slice(0, ROWS)),
      rest.length > 0 && this.table(gettext("The rest of the field"), race, rest),
    );
    const moves = [...this.rows].map(([name, row]) => {
      return { row, by: (before.get(name) ?? row.offsetTop) - row.offsetTop };
    });
    for (const { row, by } of moves) {
      if (by) animate(row, { translate: [`0 ${by}px`, "0"] }, { duration: 400 });
    }
  }

  close(): void {
    clearInterval(this.timer);
  }

  private turnPage(): void {
    if (!this.race || this.race.players.length <= 2 * ROWS) return;
    this.page++;
    this.show(this.race);
    colourHikers(this.root, this.race.players);
  }

  private table(label: string, race: Race, places: Placed[]): HTMLElement {
    const isRunning = race.state === "running";
    const hasPoints = !isRunning || race.round > 1;
    const heading = (text: string, kind: string) => h("th", { scope: "col", class: kind }, text);
    const rows = places.map(({ racer, rank }) => {
      const row = h(
        "tr",
        { class: isRunning && racer.done && "done", "data-rank": rank },
        h("td", { class: "place" }, formatNumber(rank)),
        h(
          "th",
          { scope: "row" },
          h(
            "span",
            { class: "racer" },
            hiker(racer.player),
            ...nameOf(racer),
            isRunning &&
              racer.done &&
              h("span", { class: "tick", role: "img", "aria-label": gettext("Done") }),
          ),
        ),
        h("td", { class: isRunning ? "number leads" : "number" }, formatNumber(racer.score)),
        hasPoints &&
          h("td", { class: isRunning ? "number" : "number leads" }, formatPoints(racer.points)),
      );
      this.rows.set(racer.player, row);
      return row;
    });
    return h(
      "table",
      { "aria-label": label },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h(
            "th",
            { scope: "col", class: "place" },
            h("span", { class: "visually-hidden" }, gettext("Rank")),
          ),
          heading(gettext("Player"), ""),
          heading(
            isRunning || race.rounds === 1 ? gettext("Score") : gettext("Last round"),
            "number",
          ),
          hasPoints && heading(gettext("Points"), "number"),
        ),
      ),
      h("tbody", {}, ...rows),
    );
  }
}
