/** The race page's own script. It loads after `main.ts`, so that no other page pays for it. */

import { GAMES } from "./games";
import { mountAll, pageData } from "./lib/dom";
import type { RaceSetup } from "./race/setup";
import { RaceScreen } from "./screens/race";
import { keepToPlayer } from "./site/player";

document.addEventListener("DOMContentLoaded", () => {
  // This script has its own copy of `net/http.ts`, which must know the player too.
  keepToPlayer();
  mountAll("[data-race]", (root) => {
    const setup = pageData<RaceSetup>("setup");
    new RaceScreen(root, GAMES[setup.race.game], setup);
  });
});
