import { arrange, find, h, setText } from "../lib/dom";
import {
  formatNumber,
  formatOrdinal,
  formatPoints,
  gettext,
  ngettext,
  pgettext,
} from "../lib/i18n";
import { animate } from "../lib/motion";
import { currentPlayer } from "../net/http";
import type { Actions } from "./actions";
import { isUnderWay } from "./conditions";
import type { Race, Racer } from "./documents";
import { hiker } from "./hiker";
import { Mountain } from "./mountain";
import { botLabel, type Placed, placed } from "./racers";
import { rowButton } from "./row-button";
import type { RaceSetup } from "./setup";
import type { Watching } from "./watching";
import { roundText } from "./words";

const LAST_MINUTE = 60;

type RowPart = "rank" | "bot" | "status" | "score" | "points" | "watch" | "remove";
type RowParts = Record<RowPart, HTMLElement>;

/** What surrounds the table while a race is under way: the countdown, the climb and the standings. */
export class Course {
  private readonly me = currentPlayer();
  private readonly mountain: Mountain;
  private readonly rows = new Map<string, { row: HTMLElement; parts: RowParts }>();

  constructor(
    private readonly root: HTMLElement,
    setup: RaceSetup,
    private readonly actions: Actions,
    private readonly watching: Watching,
  ) {
    this.mountain = new Mountain(find(root, "[data-mountain]"), setup.strong_score, this.me);
  }

  show(race: Race): void {
    if (!isUnderWay(race)) return;
    const racers = race.players;
    this.mountain.show(racers);
    const places = placed(racers, race.state === "running" ? "score" : "points");
    const watchable = new Set(this.watching.rivals(race));
    arrange(
      find(this.root, ".standings tbody"),
      places.map((place) => this.row(place, race, watchable.has(place.racer))),
    );
    for (const label of this.root.querySelectorAll("[data-round]")) setText(label, roundText(race));
    setText(find(this.root, "[data-round-commitment]"), race.commitment ?? "");

    const own = places.find(({ racer }) => racer.player === this.me);
    setText(
      find(this.root, "[data-place]"),
      own && race.state === "running"
        ? gettext("%(rank)s of %(total)s", { rank: formatOrdinal(own.rank), total: racers.length })
        : "",
    );
  }

  tick({ state }: Race, seconds: number | null): void {
    const isUrgent = state === "running" && seconds !== null && seconds <= LAST_MINUTE;
    find(this.root, ".climb").classList.toggle("urgent", isUrgent);
    if (state !== "countdown" || !seconds) return;
    const count = find(this.root, ".count");
    count.textContent = formatNumber(seconds);
    animate(count, { scale: [1.35, 1] }, { duration: 450 });
  }

  private row({ racer, rank }: Placed, race: Race, isWatchable: boolean): HTMLElement {
    const { row, parts } = this.rows.get(racer.player) ?? this.addRow(racer);
    setText(parts.rank, formatNumber(rank));
    setText(parts.status, statusOf(racer));
    setText(parts.score, formatNumber(racer.score));
    setText(parts.points, formatPoints(racer.points));
    // An account can become a bot in mid-race.
    if (racer.is_bot && !parts.bot.parentNode) parts.status.before(parts.bot);
    parts.watch.hidden = !isWatchable;
    parts.remove.hidden = race.host !== this.me || racer.player === this.me;
    row.classList.toggle("done", racer.done);
    return row;
  }

  private addRow(racer: Racer): { row: HTMLElement; parts: RowParts } {
    const { player } = racer;
    const parts = {
      rank: h("span", { class: "rank" }),
      bot: botLabel(),
      status: h("span"),
      score: h("td", { class: "number" }),
      points: h("td", { class: "number" }),
      watch: rowButton("peek", gettext("Watch %(player)s", { player }), () => {
        // On a phone, the standings are in a sheet over the table.
        this.root.querySelector<HTMLDialogElement>(".sheet")?.close();
        this.watching.watch(racer);
      }),
      remove: rowButton("cross", gettext("Remove %(player)s", { player }), () =>
        this.actions.remove(racer),
      ),
    };
    const name = h(
      "span",
      {},
      h("span", { class: "racer-name" }, h("bdi", {}, player)),
      h("small", {}, parts.status),
    );
    const row = h(
      "tr",
      { class: player === this.me && "me" },
      h("td", {}, parts.rank),
      h(
        "td",
        { class: "racer" },
        h("div", {}, hiker(player, this.me), name, parts.watch, parts.remove),
      ),
      parts.score,
      parts.points,
    );
    this.rows.set(player, { row, parts });
    return { row, parts };
  }
}

function statusOf({ left, done, cards_left }: Racer): string {
  if (left) return gettext("Left the race");
  if (done) return pgettext("a racer has finished the round", "Done");
  return ngettext("%(count)s card left", "%(count)s cards left", cards_left);
}
