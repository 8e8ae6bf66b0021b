// `trebuchet range-card`, checked with `shoot`, and as the start of a calibration.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli } from "../support/daemon.js";
import { assertNear, PUMPKIN_FILE, readText, runForJson, runForOutput } from "./commands.js";

test("each row's setting lands on its distance at the target's height, or is null", () => {
  const { rows } = runForJson(
    "range-card --adjust counterweight_mass --distances 100ft:4900ft:3 --target-height 10ft",
    PUMPKIN_FILE,
  );
  assert.deepEqual(
    rows.map(({ distance }) => distance),
    [30.48, 762, 1493.52],
  );
  assert.equal(rows[2].counterweight_mass, null);
  const { range } = runForJson(
    `shoot --set counterweight_mass=${rows[0].counterweight_mass} --set target_height=10ft`,
    PUMPKIN_FILE,
  );
  assertNear(range, 30.48, 0.005 * 30.48);
});

test("a saved card with a column of measured ranges calibrates the design", () => {
  const [header, ...lines] = runForOutput(
    "range-card --preset garden --distances 40:70:3 --csv --units imperial",
  )
    .trim()
    .split("\n");
  // Each throw went 200 ft, whatever its row's distance.
  const input = [`${header},measured (ft)`, ...lines.map((line) => `${line},200`)].join("\n");
  const { status, stdout, stderr } = runCli(
    ["calibrate", "--preset", "garden", "--throws", "-", "--json"],
    input,
  );
  assert.equal(status, 0, stderr);
  assert.deepEqual(
    JSON.parse(stdout).throws.map(({ range }) => range),
    [60.96, 60.96, 60.96],
  );
});

test("a card warns of a prong that is bent over 90°, which is a pin of over 15°", () => {
  const warning = /unlikely to slip off/;
  assert.match(
    readText("range-card --preset pumpkin --adjust pin_angle=16:40 --distances 20"),
    warning,
  );
  assert.doesNotMatch(
    readText("range-card --preset pumpkin --adjust pin_angle=-10:14 --distances 30"),
    warning,
  );
});
