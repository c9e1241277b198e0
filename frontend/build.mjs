import { build } from "esbuild";

await build({
  entryPoints: [
    { in: "main.ts", out: "site" },
    { in: "styles/site.css", out: "site" },
    { in: "styles/cards.css", out: "cards" },
  ],
  outdir: "../apps/pages/static/bundle",
  // The deck's pictures are inlined, so a card never shows without its suit. Scenery loads apart.
  loader: { ".svg": "dataurl" },
  external: ["../art/*"],
  target: ["chrome123", "firefox125", "safari17.5"],
  bundle: true,
  minify: true,
  logLevel: "warning",
});
