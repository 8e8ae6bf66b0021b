// The build-sheet subcommand, in each output format.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { makeTempDirectory } from "../support/daemon.js";
import {
  assertNear,
  formatSettings,
  PUMPKIN_FILE,
  readText,
  runForCsv,
  runForJson,
} from "./commands.js";

const PSI = 6894.757;
const INCH = 0.0254;

test("the pumpkin machine fails on its axle, and its repaired design passes", () => {
  const file = join(makeTempDirectory(), "repaired.json");
  const sheet = runForJson(`build-sheet --set axle_span=24in --save ${file}`, PUMPKIN_FILE);
  const axle = sheet.checks.find(({ name }) => name === "axle");
  assert.equal(axle.passed, false);
  assert.equal(sheet.axle_stress, axle.value);
  assertNear(axle.limit, 241e6 / 1.67, 1);
  assert.ok(axle.value >= 77_500 * PSI, "an early release alone gives 78 ksi");
  assert.equal(sheet.prong_angle, -45.25 + 90 - 15);
  assert.ok(sheet.safety_zone.rear > 84 * 12 * INCH && sheet.safety_zone.front > sheet.range);

  assert.equal(sheet.design_passes, true);
  const repaired = runForJson("build-sheet", file);
  assert.deepEqual(
    repaired.checks.filter(({ passed }) => !passed),
    [],
  );
  assert.deepEqual(repaired.design, sheet.design);
});

test("the text has tape measurements, the fix, and what is not modelled", () => {
  const text = readText("build-sheet --units imperial --set arm_stock=4x4", PUMPKIN_FILE);
  assert.match(text, /Do not build this yet/);
  assert.match(text, /Make the axle of .*in pipe/);
  assert.match(text, /Rail: 2 of 12 ft\. Timber, 4×4\./);
  assert.match(text, /Keep everyone out of \d+ ft in front, \d+ ft behind and \d+ ft to each side/);
  assert.match(text, /Snap loads.* certifies nothing/);
});

test("a dropped arm's impact is warned of, and a smooth throw has no such warning", () => {
  const warning = /Each throw has impacts of \d+ J/;
  assert.match(readText("build-sheet --preset garden_floating_arm --set drop_height=0.3"), warning);
  assert.doesNotMatch(readText("build-sheet --preset garden_floating_arm"), warning);
});

test("a shaft that the design leaves open is a stock bar in the reader's units", () => {
  // 1/80 of the long arm is 24 mm.
  const command = "build-sheet --preset garden --set long_arm=1.92 --set hinge_diameter=auto";
  assert.match(readText(command), /Steel, 25 mm round\. Drill 26 mm/);
  assert.match(readText(`${command} --units imperial`), /Steel, 1 in round\. Drill 1 1\/16 in/);
});

test("the fix of a failure is listed before one that it makes necessary", () => {
  const stock = "--set arm_stock=4x4 --set axle_stock=1.25 --set axle_span=auto";
  const text = readText(`build-sheet --preset pumpkin --set counterweight_mass=250lb ${stock}`);
  assert.match(text, /Axle: Make the axle.* Arm at the axle hole: It would fail after/);
});

test("a printed sheet or card warns of values left over from a preset", () => {
  const warning = /left over from another machine/;
  assert.match(readText("build-sheet --svg", PUMPKIN_FILE), warning);
  assert.match(readText("range-card --distances 20 --svg", PUMPKIN_FILE), warning);
  assert.doesNotMatch(readText("build-sheet --svg --preset pumpkin"), warning);
});

test("the CSV is the cut list, with the arm's holes at its levers", () => {
  const [arm] = runForCsv(`build-sheet ${PUMPKIN_FILE} --units imperial`);
  assert.equal(arm.part, "arm");
  assertNear(arm["hole_2 (in)"] - arm["hole_1 (in)"], 24, 1e-6);
  assertNear(arm["length (in)"] - arm["hole_2 (in)"], 96, 1e-6);
});

test("a pin that misfires gets the same zone, and is told the best pin", () => {
  const early = "build-sheet --preset garden --set pin_angle=-130";
  const { pin_angle: bestPin } = runForJson("best-pin --preset garden");
  assert.equal(runForJson(early).outcome, "backward");
  assert.deepEqual(
    runForJson(early).safety_zone,
    runForJson("build-sheet --preset garden").safety_zone,
  );
  assert.match(readText(early), new RegExp(`misfires .* Set the pin to ${bestPin}°`));
});

test("a box that a fix shrinks still holds its weight in sand", () => {
  const file = join(makeTempDirectory(), "fixed.json");
  const machine = formatSettings({
    counterweight_mass: "150lb",
    long_arm: "76in",
    short_arm: "18in",
    link_length: "20in",
    sling_length: "66in",
    axle_height: "5ft",
    arm_stock: "2x4",
    axle_stock: "3/4",
    projectile: "baseball",
  });
  assert.match(readText(`build-sheet --preset new ${machine} --save ${file}`), /Set Box size to/i);
  assert.match(readText("build-sheet", file), /passes every check.* of sand, which takes \d\d%/);
});
