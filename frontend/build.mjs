import { build } from "esbuild";

await build({
  entryPoints: [
    { in: "main.ts", out: "site" },
    { in: "styles/site.css", out: "site" },
    { in: "styles/cards.css", out: "cards" },
  ],
  outdir: "../apps/pages/static/bundle",
  // Stylesheets name the artwork by its place beside the bundle.
  external: ["../art/*"],
  target: ["chrome123", "firefox125", "safari17.5"],
  bundle: true,
  minify: true,
  logLevel: "warning",
});
