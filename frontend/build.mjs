import { appendFile, readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "esbuild";

const I18N = resolve("lib/i18n.ts");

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

// The server finds the messages in a built script by these calls, to put translations in their place.
const keepMarks = {
  name: "keep-marks",
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      // A module's own declaration of this name would silently take the import's place.
      const name = "__marked";
      const contents = source.replace(/\b[np]?gettext\(/g, `${name}.$&`);
      const from = JSON.stringify(I18N);
      const line = contents === source ? "" : `import { marked as ${name} } from ${from};`;
      return { contents: line + contents, loader: "ts" };
    });
  },
};

/** Each has `NAME.ts` and `styles/NAME.css`, and its page loads that pair in place of the site's. */
const SCREENS = ["play", "lesson", "replay", "puzzle", "race", "room"];

const { metafile } = await build({
  entryPoints: [
    { in: "main.ts", out: "site" },
    { in: "styles/site.css", out: "site" },
    ...[...SCREENS, "hosting", "offline"].flatMap((name) => [
      { in: `${name}.ts`, out: name },
      { in: `styles/${name}.css`, out: name },
    ]),
    { in: "worker.ts", out: "worker" },
    { in: "styles/cards.css", out: "cards" },
  ],
  outdir: "../apps/pages/static/bundle",
  plugins: [inlinePictures, keepMarks],
  external: ["../art/*"],
  target: ["chrome123", "firefox125", "safari17.5"],
  bundle: true,
  minify: true,
  metafile: true,
  logLevel: "warning",
});

const licence = await readFile("node_modules/@noble/hashes/LICENSE", "utf8");
for (const [path, { inputs }] of Object.entries(metafile.outputs)) {
  if (Object.keys(inputs).some((input) => input.includes("@noble/hashes"))) {
    await appendFile(path, `/*! Includes @noble/hashes.\n${licence.trim()}\n*/\n`);
  }
}
