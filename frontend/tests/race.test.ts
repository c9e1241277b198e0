import assert from "node:assert/strict";
import { after, before, mock, test } from "node:test";
import { GlobalRegistrator } from "@happy-dom/global-registrator";
import { arrange, h } from "../lib/dom";
import { range } from "../lib/range";
import type { Race, Racer } from "../race/documents";
import { LiveRace } from "../race/live-race";
import { Mountain } from "../race/mountain";
import { podium } from "../race/podium";
import { huesOf } from "../race/racers";
import { ServerClock } from "../race/server-clock";
import { clockText } from "../race/words";

before(() => GlobalRegistrator.register());
after(() => GlobalRegistrator.unregister());

function racer(player: string, figure: number): Racer {
  const rest = { cards_left: 1, done: false, rank: 1, bot: null, left: false };
  return { player, score: figure, points: figure, ...rest };
}

function steps(...points: number[]): (string | null)[] {
  const racers = points.map((figure, index) => racer(`p${index}`, figure));
  return [...podium(racers, "p5").querySelectorAll("li")].map((step) => step.textContent);
}

test("the server's clock is read as well as its quickest reply allows", () => {
  const at = (seconds: number) => new Date(seconds * 1_000).toISOString();
  // The device is 600 seconds fast, and the page took 3 seconds to load.
  mock.timers.enable({ apis: ["Date"], now: 603_000 });
  const clock = new ServerClock(at(0));
  const ask = (there: number, back: number, ahead = -600_000) => {
    const askedAt = Date.now();
    mock.timers.tick(there + back);
    clock.correct(new Date(askedAt + there + ahead).toISOString(), askedAt);
    return clock.until(at(100)) - (100_000 - Date.now() - ahead);
  };
  assert.equal(ask(20, 30), 30);
  assert.equal(ask(10, 4_000), 30);
  assert.equal(ask(4_000, 10), 10);
  // Someone sets the device's clock.
  assert.equal(ask(20, 20, -660_000), -20);
  mock.timers.reset();
});

test("a clock shows minutes, hours or days", () => {
  const texts = [0, 59, 600, 3_599, 3_600, 172_799, 172_800].map(clockText);
  assert.deepEqual(texts, ["0:00", "0:59", "10:00", "59:59", "1:00:00", "47:59:59", "2 days"]);
});

test("those who tie share a step of the podium, and nobody stands on it without a point", () => {
  assert.deepEqual(steps(1, 2.5, 2.5), ["1st2½ pointsp1p2", "3rd1 pointp0"]);
  assert.deepEqual(steps(0, 1), ["1st1 pointp1"]);
  assert.deepEqual(steps(0, 0), []);
  assert.deepEqual(steps(4, 4, 4, 4, 4, 4, 1), ["1st4 pointsp5p0p1p2and 2 others"]);
});

test("in a crowd the reader keeps a name tag, and nobody climbs past the top", () => {
  const root = h("div");
  const mountain = new Mountain(root, 100, "p0");
  mountain.show(range(201).map((n) => racer(`p${n}`, n)));
  mountain.show(range(200).map((n) => racer(`p${n}`, n * 2)));
  const climbers = [...root.querySelectorAll<HTMLElement>(".climber")];
  const heights = climbers.map(({ style }) => Number(style.getPropertyValue("--height")));
  assert.deepEqual([heights.length, Math.min(...heights), Math.max(...heights)], [200, 0, 1]);
  const tagged = [...root.querySelectorAll(".tagged")].map((climber) => climber.textContent);
  assert.ok(tagged.includes("p0") && tagged.includes("p199") && tagged.length <= 8, `${tagged}`);
});

test("rows take any order without moving the one that has the focus", () => {
  const rows = range(4).map((n) => h("button", {}, String(n)));
  const list = h("div", {}, ...rows);
  document.body.append(list);
  rows[1]?.focus();
  for (const order of ["3210", "1023", "0321", "21", "3012"]) {
    arrange(
      list,
      [...order].flatMap((n) => rows[Number(n)] ?? []),
    );
    assert.equal(list.textContent, order);
    assert.ok(document.activeElement === rows[1]);
  }
});

test("a stalled socket is replaced, and the new one is asked for the same rival", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const sockets: Silent[] = [];
  class Silent {
    static OPEN = 1;
    readyState = 1;
    sent: object[] = [];
    onmessage?: (event: { data: string }) => void;
    constructor() {
      sockets.push(this);
    }
    say = (message: object) => this.onmessage?.({ data: JSON.stringify(message) });
    send = (text: string) => this.sent.push(JSON.parse(text));
    close() {}
  }
  Object.assign(globalThis, { WebSocket: Silent, fetch: () => new Promise(() => {}) });
  const race = { id: "1", version: 1, ends_at: null, players: [racer("p", 0)] } as Race;
  const listener = { changed() {}, ticked() {}, connected() {}, gone() {} };
  const live = new LiveRace(race, new Date().toISOString(), listener);
  sockets[0]?.say(race);
  live.watch("p");
  context.mock.timers.tick(5_000);
  sockets[0]?.say({ version: 2, scores: [[30, 7, false]] });
  assert.deepEqual(live.race.players, [{ ...racer("p", 0), score: 30, cards_left: 7 }]);

  for (const wait of [5_000, 1_000]) context.mock.timers.tick(wait);
  assert.equal(sockets.length, 1);
  for (const wait of [4_000, 1_000]) context.mock.timers.tick(wait);
  sockets[1]?.say(race);
  assert.deepEqual(sockets[1]?.sent[0], { watch: "p" });
  assert.equal(live.race.version, 2);
  live.close();
});

test("a long wait is given to the nearest day, as on the pages that list races", () => {
  assert.deepEqual(
    [2.4, 2.6].map((days) => clockText(days * 86_400)),
    ["2 days", "3 days"],
  );
});

test("a few racers have colours far apart, whatever the order of the standings", () => {
  const racers = ["Quentin", "Zoë", "Maximiliana_Wolfgang", "Priya"].map((name) => racer(name, 0));
  const hues = [...huesOf(racers).values()].sort((a, b) => a - b);
  for (const [index, hue] of hues.entries()) {
    assert.ok((hue - (hues.at(index - 1) ?? hue) + 360) % 360 >= 50, String(hues));
  }
  assert.deepEqual(huesOf(racers.toReversed()), huesOf(racers));
});
