/** The script of the table: a daily, a special, a free deal or practice. */

import { GAMES } from "./games";
import { mountAll, pageData } from "./lib/dom";
import { onBoardNews } from "./panels/board-news";
import { Leaderboard } from "./panels/leaderboard";
import { PlayScreen } from "./screens/play";
import type { PlaySetup } from "./screens/play-setup";
import { mountCountdown } from "./site/countdown";
import { showFigures } from "./site/figures";
import { startPage } from "./site/start";
import { mountTableClock } from "./site/table-clock";

startPage(() => {
  onBoardNews(showFigures);
  mountAll("[data-leaderboard]", (root) => new Leaderboard(root, () => {}));
  mountAll("[data-countdown]", mountCountdown);
  mountAll("[data-table-clock]", mountTableClock);
  mountAll("[data-play]", (root) => {
    const setup = pageData<PlaySetup>("setup");
    new PlayScreen(root, GAMES[setup.game], setup);
  });
});
