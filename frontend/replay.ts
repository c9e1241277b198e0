/** The replay page's own script. It loads after `main.ts`, so that no other page pays for it. */

import { GAMES } from "./games";
import { REVIEWERS } from "./games/reviewers";
import { mountAll, pageData } from "./lib/dom";
import { mountRematchOffer } from "./race/rematch-offer";
import { ReplayScreen, type ReplaySetup } from "./screens/replay";
import { keepToPlayer } from "./site/player";

document.addEventListener("DOMContentLoaded", () => {
  // This script has its own copy of `net/http.ts`, which must know the player too.
  keepToPlayer();
  mountAll("[data-replay]", (root) => {
    const setup = pageData<ReplaySetup>("setup");
    const { game } = setup.replay;
    new ReplayScreen(root, GAMES[game], REVIEWERS[game], setup);
  });
  mountAll("[data-rematch-offer]", mountRematchOffer);
});
