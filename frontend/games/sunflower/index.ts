import type { Game } from "../game";
import { SunflowerControls } from "./controls";
import { layout } from "./layout";
import { review } from "./review";
import { rules, type SunflowerView } from "./rules";
import { scoring } from "./scoring";
import { speech } from "./speech";

export const sunflower: Game<SunflowerView> = {
  rules,
  layout,
  speech,
  scoring,
  controls: (table, listener) => new SunflowerControls(table, listener),
  review,
};
