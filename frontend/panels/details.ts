import type { Detail } from "../games/game";
import { h } from "../lib/dom";

/** One row of a `<dl>`. */
export function detailRow([label, value]: Detail): HTMLElement {
  return h("div", {}, h("dt", {}, label), h("dd", {}, value));
}
