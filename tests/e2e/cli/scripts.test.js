// The build scripts' errors.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { makeTempDirectory, ROOT } from "../support/daemon.js";

test("scripts/offline says what to do when apt has no package list from Debian", () => {
  const checkout = makeTempDirectory();
  const script = join(checkout, "scripts/offline");
  const aptConfig = join(checkout, "apt.conf");
  cpSync(join(ROOT, "scripts/offline"), script);
  writeFileSync(
    aptConfig,
    `Dir::State::Lists "${makeTempDirectory()}";\nDir::Cache "${makeTempDirectory()}";\n`,
  );
  const env = { ...process.env, APT_CONFIG: aptConfig };
  const { status, stderr } = spawnSync(script, { env, encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, /source of cjson.*apt-get update/s);
});
