/** The script of the screen for the room. It loads after `main.ts`. */

import { mountAll } from "./lib/dom";
import { stayAwake } from "./race/stay-awake";
import { RoomScreen } from "./room/screen";
import { keepToPlayer } from "./site/player";

document.addEventListener("DOMContentLoaded", () => {
  // This script has its own copy of `net/http.ts`, which must know the player too.
  keepToPlayer();
  mountAll("[data-room]", (root) => new RoomScreen(root));
  // Nobody touches a projector's computer for a whole race.
  stayAwake(true);
  document.addEventListener("visibilitychange", () => stayAwake(true));
});
