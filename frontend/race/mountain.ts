import { h } from "../lib/dom";
import type { Racer } from "./documents";
import { hiker } from "./hiker";
import { placed } from "./racers";

/** In widths of the mountain's square, from the middle of its foot. */
const FOOT = { y: 0.045, halfWidth: 0.44 };
const PEAK = { y: 0.8, halfWidth: 0.035 };
const NAME_TAG = { width: 0.27, height: 0.14 };
/** In pixels: a name tag on the slope, with a gap. The slope takes this share of the width. */
const SLOPE = { tag: 62, share: 0.84 };
/** Under 1, so that the first few points make a step that can be seen. */
const STEEPNESS = 0.7;
const SWITCHBACKS = 5;
const MOST_TAGS = 8;
/** With more than this, those who have no name tag are drawn small. */
const CROWD = 12;

interface Point {
  x: number;
  y: number;
}

/** Each lane, from -1 to 1, zigzags up the face, and all of them meet at the top. */
function pointOn(lane: number, height: number): Point {
  const between = (foot: number, peak: number) => foot + (peak - foot) * height;
  const zigzag = 0.16 * Math.sin(Math.PI * (height * SWITCHBACKS)) * (lane < 0 ? 1 : -1);
  return {
    x: (lane + zigzag) * between(FOOT.halfWidth, PEAK.halfWidth),
    y: between(FOOT.y, PEAK.y),
  };
}

/**
 * Racers climb as they score. It fills its root, which must be given a size and lie on a `scene`.
 * A root that is very wide and low shows a slope instead. Screen readers have the standings.
 */
export class Mountain {
  private readonly climbers = new Map<string, HTMLElement>();

  /** `strongScore` reaches the top, until someone beats it or wins. */
  constructor(
    private readonly root: HTMLElement,
    private readonly strongScore: number,
    private readonly me = "",
  ) {
    root.classList.add("mountain");
    root.ariaHidden = "true";
    root.append(h("div", { class: "mountain-face" }));
  }

  show(racers: Racer[]): void {
    const names = racers.map(({ player }) => player).sort();
    for (const [name, climber] of this.climbers) {
      if (names.includes(name)) continue;
      climber.remove();
      this.climbers.delete(name);
    }
    this.root.classList.toggle("crowded", racers.length > CROWD);
    const isWon = racers.some(({ cards_left }) => cards_left === 0);
    const top = Math.max(isWon ? 1 : this.strongScore, ...racers.map(({ score }) => score));
    const tags: Point[] = [];
    const named: number[] = [];
    const apart = SLOPE.tag / (this.root.clientWidth * SLOPE.share);
    for (const racer of this.byImportance(racers)) {
      const lane = (2 * names.indexOf(racer.player) + 1) / names.length - 1;
      const height = (racer.score / top) ** STEEPNESS;
      const point = pointOn(lane, height);
      const tagged = tags.length < MOST_TAGS && !tags.some((other) => collide(point, other));
      if (tagged) tags.push(point);
      // On the slope a ring marks the reader, which leaves the room for names to the rivals.
      const isNamed =
        racer.player !== this.me && named.every((other) => Math.abs(other - height) > apart);
      if (isNamed) named.push(height);
      const climber = this.climbers.get(racer.player) ?? this.add(racer);
      const values = { ...point, lane, height };
      for (const [name, value] of Object.entries(values)) {
        climber.style.setProperty(`--${name}`, value.toFixed(3));
      }
      climber.classList.toggle("tagged", tagged);
      climber.classList.toggle("named", isNamed);
      climber.classList.toggle("high", height > 0.4);
      climber.classList.toggle("done", racer.done);
      climber.classList.toggle("from-right", lane > 0);
    }
  }

  /** The reader, and then the leaders. */
  private byImportance(racers: Racer[]): Racer[] {
    return placed(racers, "score")
      .map(({ racer }) => racer)
      .sort((a, b) => Number(b.player === this.me) - Number(a.player === this.me));
  }

  private add(racer: Racer): HTMLElement {
    const climber = h(
      "div",
      { class: racer.player === this.me ? "climber me" : "climber" },
      h("span", { class: "name-tag" }, h("bdi", {}, racer.player)),
      hiker(racer.player, this.me),
    );
    this.climbers.set(racer.player, climber);
    this.root.append(climber);
    return climber;
  }
}

function collide(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) < NAME_TAG.width && Math.abs(a.y - b.y) < NAME_TAG.height;
}
