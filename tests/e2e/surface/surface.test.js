// Every name in released.json must still be on its surface. New names are allowed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/daemon.js";
import { collectCommandLineNames } from "./command-lines.js";
import { collectProtocolNames } from "./protocol.js";

const HEADER_TEST_SOURCE = new URL("released_header.c", import.meta.url).pathname;
const RELEASED = JSON.parse(readFileSync(new URL("released.json", import.meta.url), "utf8"));

/** Local storage keys and URL parameters. The browser tests call `window.__trebuchet` by name. */
const BROWSER_STRINGS = ["teacher:", "pupil:", "units", "offline room", "quality"];

test("the programs keep every released name", async () => {
  const current = { ...collectCommandLineNames(), ...(await collectProtocolNames()) };
  const missing = Object.entries(RELEASED).flatMap(([surface, names]) =>
    names
      .split(" ")
      .filter((name) => !current[surface].includes(name))
      .map((name) => `${surface}: ${name}`),
  );
  assert.deepEqual(missing, []);
});

test("source written for the released header still compiles", () => {
  const options = ["-std=c17", "-Werror", "-fsyntax-only", `-I${join(ROOT, "simd/include")}`];
  const { status, stderr } = spawnSync("cc", [...options, HEADER_TEST_SOURCE], {
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
});

test("the web viewer's source keeps its released storage keys and URL parameters", () => {
  const directory = join(ROOT, "web-viewer/js");
  const source = readdirSync(directory, { recursive: true })
    .filter((path) => path.endsWith(".js"))
    .map((path) => readFileSync(join(directory, path), "utf8"))
    .join("\n");
  assert.deepEqual(
    BROWSER_STRINGS.filter((string) => !new RegExp(`["\`]${string}["$]`).test(source)),
    [],
  );
});
