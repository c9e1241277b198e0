/** The script of every page that has none of its own. */

import { mountSite } from "./site";
import { mountConfirm, mountCopy } from "./site/buttons";
import { mountProof } from "./site/proof";
import { startPage } from "./site/start";

startPage(() =>
  mountSite({
    "data-proof": (root) => void mountProof(root),
    "data-copy": mountCopy,
    "data-confirm": mountConfirm,
  }),
);
