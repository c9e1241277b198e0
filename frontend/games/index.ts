import type { GameId } from "../net/api";
import type { Game } from "./game";
import { summit } from "./summit";
import { sunflower } from "./sunflower";

/** The type check fails until every game in the API's schema is here. */
export const GAMES: Record<GameId, Game> = { summit, sunflower };
