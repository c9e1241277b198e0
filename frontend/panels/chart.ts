import { ticksAround, ticksUpTo } from "../lib/axis";
import { h, svg } from "../lib/dom";
import { formatNumber, gettext } from "../lib/i18n";
import { positionText } from "./playback";

/** How far a finger goes sideways before it scrubs. Until then, it may mean to scroll. */
const SLOP = 8;

const SHAPES = {
  triangle: "M-5.500-4h11L0 5.500z",
  circle: "M-3 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  square: "M-4-4h8v8h-8z",
};

export type Point = [at: number, value: number];

/** One thing that a chart shows. Its class `chart-<kind>` gives it a colour and a stroke. */
export interface Series {
  kind: string;
  /** For the legend. */
  label?: string;
  lines?: Point[][];
  areas?: Point[][];
  marks?: { shape: keyof typeof SHAPES; points: Point[] };
}

export interface Plot {
  title: string;
  moves: number;
  /** The numbers on the upright axis, from the bottom. */
  ticks: number[];
  format?(value: number): string;
  series: Series[];
  /** The value at a position, in a few characters. */
  reading(at: number): string;
  table: { columns: string[]; rows: string[][] };
}

export function ticksFor(series: Series[]): number[] {
  return ticksAround(series.flatMap(({ lines = [] }) => lines.flat().map(([, value]) => value)));
}

/** A value through a game. It is also a slider, which moves the replay. */
export class Chart {
  readonly element: HTMLElement;
  private readonly cursor = svg("line", { class: "chart-cursor", y2: "100%" });
  private readonly reading = h("strong");
  private readonly slider: HTMLElement;
  private at = 0;

  constructor(
    private readonly plot: Plot,
    private readonly seek: (at: number) => void,
  ) {
    const { title, moves } = plot;
    const series = plot.series.filter(
      ({ lines, areas, marks }) => lines?.length || areas?.length || marks?.points.length,
    );
    const picture = svg(
      "svg",
      { "aria-hidden": "true" },
      ...this.axes(),
      // Stretched to fit, while the numbers and the marks keep their size.
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        ...series.map((each) => this.paths(each)),
      ),
      this.cursor,
      ...series.flatMap((each) => this.marks(each)),
    );
    this.slider = h(
      "div",
      { role: "slider", tabindex: 0, "aria-label": title, "aria-valuemin": 0 },
      picture,
    );
    this.slider.ariaValueMax = String(moves);
    this.listen(picture);
    this.element = h(
      "div",
      { class: "chart" },
      h("div", { class: "chart-title" }, h("h3", {}, title), this.reading),
      this.slider,
      h(
        "p",
        { class: "cluster", "aria-hidden": "true" },
        ...series.map(legendKey),
        h("span", { class: "chart-axis" }, gettext("Moves")),
      ),
      h("details", {}, h("summary", {}, gettext("The chart as a table")), table(plot.table)),
    );
    this.moveCursor(0);
  }

  moveCursor(at: number | null): void {
    this.cursor.style.display = at === null ? "none" : "";
    this.reading.textContent = at === null ? "" : this.plot.reading(at);
    if (at === null) return;
    this.at = at;
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, `${this.x(at)}%`);
    this.slider.ariaValueNow = String(at);
    this.slider.ariaValueText = gettext("%(position)s: %(value)s", {
      position: positionText(at, this.plot.moves),
      value: this.plot.reading(at),
    });
  }

  private x(at: number): number {
    return (100 * at) / Math.max(1, this.plot.moves);
  }

  private y(value: number): number {
    const { ticks } = this.plot;
    const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
    return (100 * (high - value)) / (high - low);
  }

  private axes(): SVGElement[] {
    const { ticks, moves, format = formatNumber } = this.plot;
    return [
      ...ticks.flatMap((value) => {
        const y = `${this.y(value)}%`;
        return [
          svg("line", { class: "chart-grid", x2: "100%", y1: y, y2: y }),
          svg("text", { x: -8, y, dy: "0.35em", "text-anchor": "end" }, format(value)),
        ];
      }),
      ...ticksUpTo(moves).map((at) =>
        svg("text", { x: `${this.x(at)}%`, y: "100%", dy: "1.5em" }, formatNumber(at)),
      ),
    ];
  }

  private paths({ kind, lines = [], areas = [] }: Series): SVGElement {
    const path = (pieces: Point[][]) =>
      pieces
        .map((points) => `M${points.map(([at, value]) => [this.x(at), this.y(value)]).join("L")}`)
        .join("");
    return svg(
      "g",
      { class: `chart-${kind}` },
      areas.length > 0 && svg("path", { class: "chart-area", d: path(areas) }),
      lines.length > 0 && svg("path", { class: "chart-line", d: path(lines) }),
    );
  }

  private marks({ kind, marks }: Series): SVGElement[] {
    return (marks?.points ?? []).map(([at, value]) =>
      svg(
        "svg",
        { class: `chart-${kind}`, x: `${this.x(at)}%`, y: `${this.y(value)}%` },
        svg("path", { class: "chart-mark", d: marks && SHAPES[marks.shape] }),
      ),
    );
  }

  private listen(picture: SVGElement): void {
    const { slider, seek, plot } = this;
    const scrub = ({ clientX }: MouseEvent) => {
      const { left } = slider.getBoundingClientRect();
      const margin = Number.parseFloat(getComputedStyle(slider).paddingLeft);
      seek(Math.round(((clientX - left - margin) / picture.clientWidth) * plot.moves));
    };
    let start = 0;
    slider.addEventListener("pointerdown", ({ clientX, pointerId }) => {
      start = clientX;
      slider.setPointerCapture(pointerId);
    });
    slider.addEventListener("pointermove", (event) => {
      if (!event.buttons || Math.abs(event.clientX - start) < SLOP) return;
      start = Number.POSITIVE_INFINITY;
      scrub(event);
    });
    slider.addEventListener("click", scrub);
    // Left and right are the whole page's.
    slider.addEventListener("keydown", (event) => {
      const targets = { Home: 0, End: plot.moves, ArrowUp: this.at + 1, ArrowDown: this.at - 1 };
      if (!Object.hasOwn(targets, event.key)) return;
      event.preventDefault();
      seek(targets[event.key as keyof typeof targets]);
    });
  }
}

function legendKey({ kind, label, lines, areas, marks }: Series): HTMLElement | undefined {
  if (!label) return undefined;
  const sample = svg(
    "svg",
    { class: `chart-${kind}`, viewBox: "-10 -6 20 12" },
    areas && svg("path", { class: "chart-area", d: "M-10-6h20v12h-20z" }),
    lines && svg("path", { class: "chart-line", d: "M-9 0H9" }),
    marks && svg("path", { class: "chart-mark", d: SHAPES[marks.shape] }),
  );
  return h("span", {}, sample, label);
}

function table({ columns, rows }: Plot["table"]): HTMLElement {
  const row = (tag: "th" | "td", cells: string[]) =>
    h("tr", {}, ...cells.map((text) => h(tag, { class: "number" }, text)));
  return h(
    "table",
    {},
    h("thead", {}, row("th", columns)),
    h("tbody", {}, ...rows.map((cells) => row("td", cells))),
  );
}
