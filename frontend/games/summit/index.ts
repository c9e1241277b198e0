import type { Game } from "../game";
import { SummitControls } from "./controls";
import { layout } from "./layout";
import { rules, type SummitView } from "./rules";
import { scoring } from "./scoring";
import { speech } from "./speech";
import { coachWords } from "./verdict";

export const summit: Game<SummitView> = {
  rules,
  layout,
  speech,
  scoring,
  controls: (table, listener) => new SummitControls(table, listener),
  coach: coachWords,
};
