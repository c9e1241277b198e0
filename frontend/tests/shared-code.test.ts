import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { GAMES } from "../games";

const ROOT = new URL("../", import.meta.url);
const NOT_SOURCE = ["node_modules", "tests", "tools"];
const REGISTRIES = ["games/index.ts", "games/index.css", "games/reviewers.ts"];
/** A game may keep the usual scenery, and need have no lesson. */
const OPTIONAL_REGISTRIES = ["games/lessons.ts", "games/scenery.css"];
const GENERATED = "net/api-schema.ts";

function sourcesIn(folder: string): string[] {
  return readdirSync(new URL(folder, ROOT), { withFileTypes: true }).flatMap((entry) => {
    const path = folder + entry.name;
    if (entry.isDirectory()) return NOT_SOURCE.includes(path) ? [] : sourcesIn(`${path}/`);
    return /\.(ts|css)$/.test(path) && path !== GENERATED ? [path] : [];
  });
}

function read(path: string): string {
  return readFileSync(new URL(path, ROOT), "utf8");
}

function filesMatching(pattern: RegExp): string[] {
  return sourcesIn("").filter((path) => pattern.test(read(path)));
}

for (const id of Object.keys(GAMES)) {
  test(`only its own folder and the registries name ${id}`, () => {
    const outside = filesMatching(new RegExp(id, "i")).filter(
      (path) => !path.startsWith(`games/${id}/`) && !OPTIONAL_REGISTRIES.includes(path),
    );
    assert.deepEqual(outside.sort(), REGISTRIES.toSorted());
  });
}

test("only the scripts' entry points look a game up", () => {
  assert.deepEqual(filesMatching(/\bGAMES\b/).sort(), [
    "games/index.ts",
    "lesson.ts",
    "play.ts",
    "puzzle.ts",
    "race.ts",
    "replay.ts",
  ]);
});

test("nothing asks for a mode by its name", () => {
  const modes = /\bmode: (".*");/.exec(read(GENERATED))?.[1];
  assert.ok(modes);
  assert.deepEqual(filesMatching(new RegExp(`\\.mode\\b|${modes.replaceAll(" ", "")}`)), []);
});
