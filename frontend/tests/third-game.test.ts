/** The shared screens run a game that they have never seen, in a simulated page. */

import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { GlobalRegistrator } from "@happy-dom/global-registrator";
import { find } from "../lib/dom";
import type { Attempt, GameId, Replay } from "../net/api";
import { MoveHistory } from "../rules/move-history";
import { PlayScreen } from "../screens/play";
import { ReplayScreen } from "../screens/replay";
import { type TakeView, take, takeReviewer } from "./third-game";

const GAME = "take" as GameId;
const DEAL: TakeView = {
  ...take.rules.faceDown,
  columns: [
    ["AS", "2H"],
    ["KC", "TD"],
  ],
};
const RULES = { free_undo: false, hints: true, one_attempt: false, new_deal: true };
const PAGE = `
  <dl class="scoreboard"></dl> <div class="card-table"></div> <div class="actions"></div>
  <div class="intro"><button></button></div> <div class="overlay" hidden></div>
  <dialog id="resign"></dialog> <div class="playback"></div>
  <div data-summary></div> <div data-review></div>`;

/** Every move and undo that the server has been sent. */
let log: string[];

function attempt(): Attempt {
  const history = log.reduce((now, move) => now.after(move), new MoveHistory(take.rules, DEAL, 0));
  const { view, moves } = history;
  const over = view.status === "won";
  return {
    ...{ id: "1", game: GAME, mode: "free", challenge: null, seq: log.length, moves, over },
    deal: "any",
    ...{ status: view.status, ending: over ? "won" : "", legal: history.legalMoves(false) },
    view: { ...view, game: GAME },
  };
}

function answer(path: string, body: { moves?: string[] }): object {
  if (path.endsWith("/hint/"))
    return { state: "ready", seq: log.length, hint: { move: "2", winnable: true, par: null } };
  if (path.endsWith("/review/")) return { state: "ready", par: 20, fair_score: 20, review: {} };
  if (path.endsWith("/summary/"))
    return { new_best: true, best_score: 20, share: "", next_deal_in: 0 };
  log.push(...(body.moves ?? []));
  return attempt();
}

beforeEach(() => {
  log = [];
  GlobalRegistrator.register({
    url: "http://site.invalid/",
    settings: { device: { prefersReducedMotion: "reduce" } },
  });
  Object.assign(globalThis, {
    // A socket that never opens, so that moves go by HTTP.
    WebSocket: class {
      close() {}
    },
    fetch: async (path: string, { body = "{}" }) => ({
      ok: true,
      headers: new Headers(),
      json: async () => answer(path, JSON.parse(body)),
    }),
  });
  document.body.innerHTML = PAGE;
});

afterEach(() => GlobalRegistrator.unregister());

async function press(...keys: string[]): Promise<void> {
  for (const key of keys) {
    document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    await setImmediate();
  }
}

function text(selector: string): string | null {
  return find(document, selector).textContent;
}

test("it is dealt, played, undone, hinted, finished and scored", async () => {
  const setup = { game: GAME, rules: RULES, attempt: null, challenge: null, best: null };
  new PlayScreen(document.body, take, setup);
  await setImmediate();
  assert.equal(
    find(document, '.pile[data-pile="1"]').getAttribute("aria-label"),
    "Column 1, 2 of hearts. Beneath: ace of spades.",
  );

  await press("1", "u", "h");
  assert.equal(
    text(".toast:not(.outage)"),
    "This hint peeks at the hidden cards. Take the 10 of diamonds. This can still be won.",
  );
  assert.equal(find(document, ".card.hinted").dataset.rank, "T");

  await press("2", "2", "2", "1");
  assert.equal(text("[aria-live] > :last-child"), "3 taken.");
  assert.equal(text(".scoreboard"), "Score15Taken3Best");
  assert.equal(text(".scoreboard > [hidden]"), "Best");
  assert.equal(document.querySelectorAll('.sprite[data-pile="taken"]').length, 3);

  await press("a");
  assert.deepEqual(log, ["1", "u", "2", "2", "1", "1"]);
  assert.match(
    text(".ending") ?? "",
    /^All taken!20 starsNew best scoreLast cardace of spadesMost stars20ShareNext deal in/,
  );
});

test("it is replayed and reviewed", async () => {
  const views = [DEAL, take.rules.play(DEAL, "2")].map((view) => ({ ...view, game: GAME }));
  const replay: Replay = { game: GAME, moves: ["2"], views, can_retry: false };
  new ReplayScreen(document.body, take, takeReviewer, {
    replay,
    deal: { attempt: "1" },
    own: true,
  });
  assert.equal(text(".playback p"), "Next: Take the 10 of diamonds.");

  await press("ArrowRight");
  assert.equal(text(".scoreboard"), "Score5Taken1Move1");
  assert.equal(text("[data-summary]"), "The most was 20");
  assert.equal(document.querySelector(".tabs:not([hidden])"), null);
});
