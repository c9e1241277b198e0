import { svg } from "./dom";

const PATHS = {
  flag: "M6 21V4l13 4.500L6 13",
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  peek: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM9.500 12a2.500 2.500 0 1 0 5 0 2.500 2.500 0 1 0-5 0",
  tick: "m5 13 5 5 9-11",
  cross: "m6 6 12 12M18 6 6 18",
  deal: "M12 5v14M5 12h14",
  resign: "M6 21V4h12l-3 4.5 3 4.5H6",
  help: "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3.5M12 20v.1",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  clock: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 2",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "m15 5-8 7 8 7",
  play: "m8 5 11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  forward: "m9 5 8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
};

export type IconName = keyof typeof PATHS;

/** Decorative, unless it is given a label. */
export function icon(name: IconName, label?: string): SVGElement {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", ...meaning },
    svg("path", { d: PATHS[name] }),
  );
}
