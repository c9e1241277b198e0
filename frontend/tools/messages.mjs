/** Writes the messages that `lib/i18n.ts` marks to a gettext template: `messages.mjs PATH`. */

import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { GettextExtractor, JsExtractors } from "gettext-extractor";

const ARGUMENTS = {
  gettext: { text: 0 },
  pgettext: { context: 0, text: 1 },
  ngettext: { text: 0, textPlural: 1 },
};
const COMMENTS = { otherLineLeading: true, regex: /^(Translators: .*)/s };

const [path] = process.argv.slice(2);
if (!path) {
  console.error("Usage: npm run messages -- PATH/djangojs.pot");
  process.exit(2);
}

const extractor = new GettextExtractor();
extractor
  .createJsParser(
    Object.entries(ARGUMENTS).map(([name, positions]) =>
      JsExtractors.callExpression(name, { arguments: positions, comments: COMMENTS }),
    ),
  )
  .parseFilesGlob("**/*.ts", { ignore: ["**/node_modules/**", "tests/**"] });

// With this flag, `msgfmt --check` refuses a translation that has a wrong placeholder.
const template = extractor
  .getPotString()
  .split("\n\n")
  .map((entry) => (entry.includes("%(") ? entry.replace(/^msg/m, "#, python-format\nmsg") : entry))
  .join("\n\n");
// npm runs a script in the package's folder, and says where it was called from.
writeFileSync(resolve(process.env.INIT_CWD ?? ".", path), template);
