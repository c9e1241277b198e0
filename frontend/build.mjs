import { readFile } from "node:fs/promises";
import { build } from "esbuild";

// The deck's pictures are inlined, so a card never shows without its suit. Scenery loads apart.
const inlinePictures = {
  name: "inline-pictures",
  setup({ onLoad }) {
    onLoad({ filter: /\.svg$/ }, async ({ path }) => ({
      // Django rewrites every "url(" in a stylesheet, even one inside a picture, and breaks it.
      contents: (await readFile(path, "utf8")).replaceAll("url(", "url&#40;"),
      loader: "dataurl",
    }));
  },
};

const licence = await readFile("node_modules/@noble/hashes/LICENSE", "utf8");

await build({
  entryPoints: [
    { in: "main.ts", out: "site" },
    { in: "styles/site.css", out: "site" },
    { in: "replay.ts", out: "replay" },
    { in: "styles/replay.css", out: "replay" },
    { in: "puzzle.ts", out: "puzzle" },
    { in: "styles/puzzle.css", out: "puzzle" },
    { in: "race.ts", out: "race" },
    { in: "styles/race.css", out: "race" },
    { in: "room.ts", out: "room" },
    { in: "styles/room.css", out: "room" },
    { in: "hosting.ts", out: "hosting" },
    { in: "styles/hosting.css", out: "hosting" },
    { in: "styles/cards.css", out: "cards" },
  ],
  outdir: "../apps/pages/static/bundle",
  plugins: [inlinePictures],
  external: ["../art/*"],
  target: ["chrome123", "firefox125", "safari17.5"],
  footer: { js: `/*! Includes @noble/hashes.\n${licence.trim()}\n*/` },
  bundle: true,
  minify: true,
  logLevel: "warning",
});
