import type { Game } from "../game";
import { SunflowerControls } from "./controls";
import { layout } from "./layout";
import { rules, type SunflowerView } from "./rules";
import { scoring } from "./scoring";
import { speech } from "./speech";
import { coachWords } from "./verdict";

export const sunflower: Game<SunflowerView> = {
  rules,
  layout,
  speech,
  scoring,
  controls: (table, listener) => new SunflowerControls(table, listener),
  coach: coachWords,
};
