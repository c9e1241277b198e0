import { type Child, find, h, setChildren, setText } from "../lib/dom";
import { formatNumber, formatPoints, gettext, pgettext } from "../lib/i18n";
import { currentPlayer, get, persistently } from "../net/http";
import { mountProof } from "../site/proof";
import { standingText, verdictText } from "./commentary";
import { racerNamed } from "./conditions";
import type { Race, Round, RoundResult } from "./documents";
import { scrollIfLong } from "./long-list";
import { podium } from "./podium";
import { nameOf, placed } from "./racers";
import type { RaceSetup } from "./setup";

/** Between rounds, only this many fit over the table, and the reader. */
const LEADERS = 4;

type Column<Row> = [heading: string, cell: (row: Row) => Child];

/** How the last round went, between rounds; and at the end, the podium and every round. */
export class Results {
  private readonly me = currentPlayer();
  private rounds: Promise<Round[]> = Promise.resolve([]);
  /** What is on show, so that it is drawn once. */
  private shown = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly setup: RaceSetup,
  ) {}

  show(race: Race): void {
    if (race.rematch) {
      const address = `/races/${race.rematch}/`;
      find<HTMLAnchorElement>(this.root, "a[data-rematch]").href = address;
      find<HTMLFormElement>(this.root, "form[data-rematch]").action = address;
    }
    if (race.state !== "between" && race.state !== "finished") return;
    const totals = race.players.flatMap(({ player, points }) => (points ? [player, points] : []));
    const results = JSON.stringify([race.state, race.round, totals]);
    if (results === this.shown) return;
    this.shown = results;
    const isWanted = () => results === this.shown;
    this.rounds = persistently(() => get<Round[]>(`races/${race.id}/rounds/`), isWanted);
    const draw = race.state === "finished" ? this.showFinal(race) : this.showPause(race);
    this.rounds.then(
      (rounds) => isWanted() && draw(rounds),
      // The race has gone, which the page learns for itself.
      () => {},
    );
  }

  async lastRound({ round }: Race): Promise<Round | undefined> {
    return (await this.rounds.catch(() => [])).find(({ number }) => number === round);
  }

  /** Draws what the race itself tells, and gives what draws the rest. */
  private showPause(race: Race): (rounds: Round[]) => void {
    const { root } = this;
    setText(
      find(root, "#pause-heading"),
      gettext("Round %(round)s is over", { round: race.round }),
    );
    setText(find(root, "[data-standing]"), standingText(race, this.me) ?? "");
    const table = find(root, "[data-last-round]");
    table.replaceChildren();
    return (rounds) => {
      const results = rounds.find(({ number }) => number === race.round)?.results ?? [];
      const rows = results.filter(({ player }, index) => index < LEADERS || player === this.me);
      const total = ({ player }: RoundResult) =>
        formatPoints(racerNamed(race, player)?.points ?? 0);
      table.append(
        rows.length
          ? this.table(rows, [...roundColumns(), [gettext("Total"), total]])
          : noResults(),
      );
    };
  }

  private showFinal(race: Race): (rounds: Round[]) => void {
    const { root, me } = this;
    setChildren(find(root, "[data-podium]"), podium(race.players, me));
    setText(find(root, ".race-verdict"), verdictText(race, me));
    const totals = placed(race.players, "points").map(({ racer, rank }) => ({ ...racer, rank }));
    setChildren(
      find(root, "[data-totals]"),
      this.table(totals, [[gettext("Points"), ({ points }) => formatPoints(points)]]),
    );
    return (rounds) =>
      setChildren(find(root, "[data-rounds]"), ...rounds.map((round) => this.round(race, round)));
  }

  private round(race: Race, round: Round): HTMLElement {
    const moves: Column<RoundResult> = [gettext("Moves"), (row) => formatNumber(row.moves)];
    const columns = roundColumns().toSpliced(1, 0, ...(this.setup.ranks_by_moves ? [moves] : []));
    const heading = gettext("Round %(round)s", { round: round.number });
    return h(
      "section",
      { class: "panel" },
      h("h2", {}, heading),
      round.results.length
        ? this.table(round.results, columns, (row) => reviewLink(row, round))
        : noResults(),
      this.proof(race, round),
    );
  }

  private proof({ game }: Race, { commitment, seed, deck }: Round): HTMLElement {
    const template = find<HTMLTemplateElement>(this.root, "template[data-round-proof]");
    const proof = find(template.content, ".proof").cloneNode(true) as HTMLElement;
    Object.assign(proof.dataset, { game, seed: JSON.stringify(seed) });
    for (const [name, text] of Object.entries({ commitment, seed, deck })) {
      find(proof, `code[data-${name}]`).textContent = text;
    }
    mountProof(proof);
    return proof;
  }

  private table<Row extends Pick<RoundResult, "player" | "is_bot" | "rank">>(
    rows: Row[],
    columns: Column<Row>[],
    link?: (row: Row) => Child,
  ): HTMLElement {
    const headings = [
      h("th", {}, h("span", { class: "visually-hidden" }, pgettext("place on a board", "Rank"))),
      h("th", {}, gettext("Player")),
      ...columns.map(([heading]) => h("th", { class: "number" }, heading)),
    ];
    const line = (row: Row) => {
      const { player, rank } = row;
      const name = h("span", { class: "racer-name" }, ...nameOf(row));
      return h(
        "tr",
        { class: player === this.me && "me" },
        h("td", {}, h("span", { class: "rank", "data-rank": rank }, formatNumber(rank))),
        h("td", { class: "racer" }, link ? h("div", {}, name, link(row)) : name),
        ...columns.map(([, cell]) => h("td", { class: "number" }, cell(row))),
      );
    };
    const table = h(
      "table",
      { class: "race-table" },
      h("thead", {}, h("tr", {}, ...headings)),
      h("tbody", {}, ...rows.map(line)),
    );
    return scrollIfLong(h("div", {}, table), rows.length);
  }
}

function noResults(): HTMLElement {
  return h("p", { class: "muted" }, gettext("Nobody made a move."));
}

function roundColumns(): Column<RoundResult>[] {
  return [
    [gettext("Score"), ({ score }) => formatNumber(score)],
    [gettext("Points"), ({ points }) => `+${formatPoints(points)}`],
  ];
}

function reviewLink({ attempt, player }: RoundResult, { number }: Round): HTMLElement {
  const label = gettext("Review round %(round)s of %(player)s", { round: number, player });
  return h(
    "a",
    { href: `/attempts/${attempt}/review/`, "aria-label": label },
    pgettext("link to a review", "Review"),
  );
}
