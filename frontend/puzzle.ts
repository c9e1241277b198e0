/** The script of a puzzle. */

import { GAMES } from "./games";
import { mountAll, pageData } from "./lib/dom";
import { PuzzleScreen, type PuzzleSetup } from "./screens/puzzle";
import { keepReadersPlace } from "./site/at-rest";
import { startPage } from "./site/start";

startPage(() => {
  keepReadersPlace();
  mountAll("[data-puzzle]", (root) => {
    const setup = pageData<PuzzleSetup>("setup");
    new PuzzleScreen(root, GAMES[setup.view.game], setup);
  });
});
