import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

function gzipped(name: string): number {
  const file = new URL(`../../apps/pages/static/bundle/${name}`, import.meta.url);
  return gzipSync(readFileSync(file)).length;
}

for (const [name, limit] of [
  ["site", 60_000],
  ["replay", 30_000],
  ["puzzle", 30_000],
  // It holds a whole table as well.
  ["race", 45_000],
  ["room", 30_000],
  ["hosting", 30_000],
] as const) {
  test(`${name}.js and ${name}.css stay under ${limit / 1000} KB gzipped`, (context) => {
    const bytes = gzipped(`${name}.js`) + gzipped(`${name}.css`);
    context.diagnostic(`${bytes} bytes`);
    assert.ok(bytes < limit, `${bytes} bytes`);
  });
}
