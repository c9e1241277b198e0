/** The script of the replay and its review. */

import { GAMES } from "./games";
import { REVIEWERS } from "./games/reviewers";
import { mountAll, pageData } from "./lib/dom";
import { mountRematchOffer } from "./race/rematch-offer";
import { ReplayScreen, type ReplaySetup } from "./screens/replay";
import { keepReadersPlace } from "./site/at-rest";
import { startPage } from "./site/start";

startPage(() => {
  keepReadersPlace();
  mountAll("[data-replay]", (root) => {
    const setup = pageData<ReplaySetup>("setup");
    const { game } = setup.replay;
    new ReplayScreen(root, GAMES[game], REVIEWERS[game], setup);
  });
  mountAll("[data-rematch-offer]", mountRematchOffer);
});
