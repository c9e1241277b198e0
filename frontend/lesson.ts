/** The script of a guided deal. */

import { GAMES } from "./games";
import { LESSONS } from "./games/lessons";
import { mountAll } from "./lib/dom";
import type { GameId } from "./net/api";
import { LessonScreen } from "./screens/lesson";
import { keepReadersPlace } from "./site/at-rest";
import { startPage } from "./site/start";

startPage(() => {
  keepReadersPlace();
  mountAll("[data-lesson]", (root) => {
    const id = root.dataset.lesson as GameId;
    const lesson = LESSONS[id];
    if (!lesson) throw new Error(`The script has no lesson for ${id}.`);
    new LessonScreen(root, id, GAMES[id], lesson);
  });
});
