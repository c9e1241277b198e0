/** The script of the table: a daily, a special, a free deal or practice. */

import { GAMES } from "./games";
import { mountAll, pageData } from "./lib/dom";
import { PlayScreen, type PlaySetup } from "./screens/play";
import { mountSite } from "./site";
import { startPage } from "./site/start";
import { mountTableClock } from "./site/table-clock";

startPage(() => {
  mountSite({ "data-table-clock": mountTableClock });
  mountAll("[data-play]", (root) => {
    const setup = pageData<PlaySetup>("setup");
    new PlayScreen(root, GAMES[setup.game], setup);
  });
});
