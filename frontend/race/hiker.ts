import { svg } from "../lib/dom";
import type { Racer } from "./documents";
import { huesOf } from "./racers";

const PARTS = {
  pole: "M21 13.500 23 33",
  flag: "M20.500 13V1l8.500 3.200-8.500 3.300",
  legs: "M12 21 10.500 27 7 32M13 21l4.500 4v7",
  pack: "M8.500 10.500C4 10 3 13 2.700 17.500c-.2 3 1.500 4 5 4z",
  coat: "M10 10.500c2-1 5-.7 5.700 1.500l1.300 2.500 3.700.8c1.600.6 1 2.900-.7 2.700l-4.400-.7-.3 5.200H8.300z",
  head: "M10.300 6.300a3.700 3.700 0 1 0 7.400 0 3.700 3.700 0 1 0-7.400 0",
  hat: "M10 5.800C10 .6 17.600.4 17.900 5z",
};

/** A racer's figure, for `colourHikers` to colour. It is decoration, and its size follows the font's. */
export function hiker(name: string, me = ""): SVGElement {
  const kind = name === me ? "hiker me" : "hiker";
  return svg(
    "svg",
    { class: kind, "data-racer": name, viewBox: "-2 -1 32 35", "aria-hidden": "true" },
    ...Object.entries(PARTS).map(([part, d]) => svg("path", { class: `hiker-${part}`, d })),
  );
}

/** A colour depends on who else is racing, so this follows each drawing. */
export function colourHikers(root: HTMLElement, racers: Racer[]): void {
  const hues = huesOf(racers);
  for (const figure of root.querySelectorAll<SVGElement>(".hiker")) {
    figure.style.setProperty("--hue", String(hues.get(figure.dataset.racer ?? "") ?? 0));
  }
}
