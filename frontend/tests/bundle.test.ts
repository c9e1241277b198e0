import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

function gzipped(name: string): number {
  const file = new URL(`../../apps/pages/static/bundle/${name}`, import.meta.url);
  return gzipSync(readFileSync(file)).length;
}

test("script and styles stay under 60 KB gzipped", (context) => {
  const bytes = gzipped("site.js") + gzipped("site.css");
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 60_000, `${bytes} bytes`);
});
