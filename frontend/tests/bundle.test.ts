import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

const FOLDER = new URL("../../apps/pages/static/bundle/", import.meta.url);
const read = (name: string) => readFileSync(new URL(name, FOLDER), "utf8");
const holding = (text: string) => readdirSync(FOLDER).filter((name) => read(name).includes(text));

for (const [name, limit] of Object.entries({
  site: 30_000,
  play: 52_000,
  lesson: 36_000,
  replay: 42_000,
  puzzle: 34_000,
  race: 65_000,
  room: 24_000,
  hosting: 3_000,
})) {
  test(`${name}.js and ${name}.css stay under ${limit / 1000} KB gzipped`, (context) => {
    const bytes = gzipSync(read(`${name}.js`)).length + gzipSync(read(`${name}.css`)).length;
    context.diagnostic(`${bytes} bytes`);
    assert.ok(bytes < limit, `${bytes} bytes`);
  });
}

test("only the scripts that check a deal hold the hashing, and they carry its licence", () => {
  assert.deepEqual(holding("digestInto"), ["race.js", "site.js"]);
  assert.deepEqual(holding("Includes @noble/hashes"), ["race.js", "site.js"]);
});

test("only screens with a table hold its script and styles", () => {
  const screens = ["lesson", "play", "puzzle", "race", "replay"];
  assert.deepEqual(
    holding("sprites"),
    screens.flatMap((name) => [`${name}.css`, `${name}.js`]),
  );
});

test("only the site's stylesheet holds the styles of profiles and seasons", () => {
  for (const selector of [".plot .stem", ".season-table"]) {
    assert.deepEqual(holding(selector), ["site.css"]);
  }
});
