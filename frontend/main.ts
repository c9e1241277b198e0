import { GAMES } from "./games";
import { mountAll, pageData } from "./lib/dom";
import { applyAppearance, mountAppearance } from "./panels/appearance";
import { PlayScreen, type PlaySetup } from "./screens/play";
import { mountSite } from "./site";
import { keepToPlayer } from "./site/player";

applyAppearance();

document.addEventListener("DOMContentLoaded", () => {
  keepToPlayer();
  mountAppearance();
  mountSite();
  mountAll("[data-play]", (root) => {
    const setup = pageData<PlaySetup>("setup");
    new PlayScreen(root, GAMES[setup.game], setup);
  });
});
