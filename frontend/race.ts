/** The script of a race's page. */

import { GAMES } from "./games";
import { mountAll, pageData } from "./lib/dom";
import type { RaceSetup } from "./race/setup";
import { RaceScreen } from "./screens/race";
import { mountExport } from "./site/export";
import { startPage } from "./site/start";

startPage(() => {
  mountAll("[data-export]", mountExport);
  mountAll("[data-race]", (root) => {
    const setup = pageData<RaceSetup>("setup");
    new RaceScreen(root, GAMES[setup.race.game], setup);
  });
});
