import type { PlaySetup } from "../screens/play-setup";
import type { RaceMessage } from "./documents";

/** What the race's page is given by the server. */
export interface RaceSetup {
  race: RaceMessage;
  /** The server's time. */
  now: string;
  rules: PlaySetup["rules"];
  strong_score: number;
  ranks_by_moves: boolean;
  most_racers: number;
  /** The host has removed the reader. */
  removed: boolean;
  /** The names of the reader's leagues, by id. */
  leagues: Record<string, string>;
}
