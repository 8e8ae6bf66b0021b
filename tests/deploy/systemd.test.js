// Static analysis of the systemd unit. The service is not started.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { makeTempDirectory, ROOT } from "../e2e/support/daemon.js";

const UNIT = join(ROOT, "deploy/trebuchet.service");

const runSystemdAnalyze = (...args) => spawnSync("systemd-analyze", args, { encoding: "utf8" });

test("systemd understands every line of the unit", () => {
  const copy = join(makeTempDirectory(), "trebuchet.service"); // ExecStart must exist.
  writeFileSync(copy, readFileSync(UNIT, "utf8").replace("=trebuchetd", "=true"));
  const { status, stderr } = runSystemdAnalyze("verify", copy);
  assert.equal(stderr, ""); // A mistyped key is only a warning.
  assert.equal(status, 0);
});

test("its exposure is at most 1.5 out of 10", () => {
  const { status, stdout } = runSystemdAnalyze(
    "security",
    "--offline=true",
    "--threshold=15",
    UNIT,
  );
  assert.equal(status, 0, stdout);
});
