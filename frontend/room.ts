/** The script of the screen for the room. */

import { mountAll } from "./lib/dom";
import { stayAwake } from "./race/stay-awake";
import { RoomScreen } from "./room/screen";
import { holdPageWhile } from "./site/at-rest";
import { startPage } from "./site/start";

startPage(() => {
  mountAll("[data-room]", (root) => new RoomScreen(root));
  holdPageWhile(() => !document.querySelector("[data-state=lobby], [data-state=finished]"));
  // Nobody touches a projector's computer for a whole race.
  stayAwake(true);
  document.addEventListener("visibilitychange", () => stayAwake(true));
});
