/** The puzzle page's own script. Like `replay.ts`, it loads after `main.ts`. */

import { GAMES } from "./games";
import { mountAll, pageData } from "./lib/dom";
import { PuzzleScreen, type PuzzleSetup } from "./screens/puzzle";
import { keepToPlayer } from "./site/player";

document.addEventListener("DOMContentLoaded", () => {
  keepToPlayer();
  mountAll("[data-puzzle]", (root) => {
    const setup = pageData<PuzzleSetup>("setup");
    new PuzzleScreen(root, GAMES[setup.view.game], setup);
  });
});
