/** The script of every page that has none of its own. */

import { mountSite } from "./site";
import { startPage } from "./site/start";

startPage(mountSite);
