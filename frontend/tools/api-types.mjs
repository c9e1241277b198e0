/** Writes `net/api-schema.ts` from the server's OpenAPI schema. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const HEADER = "// Generated from the OpenAPI schema by `npm run api-types`. Do not edit.\n\n";

const schema = JSON.parse(
  execFileSync("../.venv/bin/daily-summit", [
    "spectacular",
    "--fail-on-warn",
    "--format",
    "openapi-json",
  ]),
);
// The script uses the shapes of requests and replies, and not the list of routes.
const types = await openapiTS({ ...schema, paths: {} });
writeFileSync("net/api-schema.ts", HEADER + astToString(types));
