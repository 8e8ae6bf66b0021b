// Throws whose sling goes slack, and snaps taut again before release, in each analysis.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli } from "../support/daemon.js";
import { assertNear, formatSettings, readText, runCliOnLine, runForJson } from "./commands.js";

// A machine whose sling is briefly slack early in the swing. No clean throw exceeds 8 m.
const MACHINE = `--preset loose ${formatSettings({
  long_arm: 3.75,
  sling_length: 3.75,
  axle_height: 2.651,
  counterweight_mass: 100,
  projectile_mass: 1,
  arm_mass: 1,
  cocked_angle: "auto",
})}`;
const CAUTION = /goes slack.*caution/;

const shootAtPin = (pin) => runForJson(`shoot ${MACHINE} --set pin_angle=${pin}`);

test("survey, sweep and scatter give a slack throw the figures that shoot does", () => {
  const { outcome, range } = shootAtPin(-50);
  assertNear(range, 243, 1);
  const shots = [
    runForJson(`survey ${MACHINE} --from -50 --to -49`).shots[0],
    runForJson(`sweep ${MACHINE} --vary pin_angle=-50:-10:41`).shots[0],
    runForJson(`sweep ${MACHINE} --set pin_angle=-50 --vary arm_mass=1:2:2`).shots[0],
    runForJson(`scatter ${MACHINE} --set pin_angle=-50 --shots 2`).shots[0],
  ];
  for (const shot of shots) assert.deepEqual([shot.outcome, shot.range], [outcome, range]);
  assert.equal(outcome, "slack");
  assert.match(readText(`shoot ${MACHINE} --set pin_angle=-50`), CAUTION);
});

test("scatter counts a slack throw where it lands", () => {
  const spread = runForJson(`scatter ${MACHINE} --set pin_angle=-50 --set release_scatter=0.2`);
  assert.ok(spread.chance > 0.99);
  assertNear(spread.centre_range, 243, 1);
});

test("best-pin, survey and a retuned sweep choose a far longer slack throw, with a caution", () => {
  const best = runForJson(`best-pin ${MACHINE}`);
  assert.ok(best.outcome === "slack" && best.range >= shootAtPin(-50).range);
  assert.equal(runForJson(`survey ${MACHINE}`).best_pin, best.pin_angle);
  assert.equal(
    runForJson(`sweep ${MACHINE} --vary arm_mass=1:2:2 --pin best`).shots[0].range,
    best.range,
  );
  assert.match(readText(`best-pin ${MACHINE}`), CAUTION);
  assert.match(readText(`survey ${MACHINE}`), CAUTION);
});

test("best-pin keeps a clean throw that is within 10% of the longest slack one", () => {
  const machine = "--preset loose --set sling_length=1.18";
  const best = runForJson(`best-pin ${machine}`);
  const longest = Math.max(...runForJson(`survey ${machine}`).shots.map(({ range }) => range));
  assert.equal(best.outcome, "ok");
  assert.ok(best.range < longest && best.range > 0.9 * longest);
  assert.match(readText(`survey ${machine}`), /longest clean throw.*slack sling reaches/);
});

test("aim and pin-for use a slack throw only where no clean one is a solution", () => {
  const { solutions } = runForJson(`aim ${MACHINE} --distance 200`);
  assert.equal(solutions.length, 2);
  for (const { pin_angle, outcome } of solutions) {
    assertNear(shootAtPin(pin_angle).range, 200, 0.1);
    assert.equal(outcome, "slack");
  }
  assert.match(readText(`aim ${MACHINE} --distance 200`), CAUTION);
  assert.ok(runForJson(`aim ${MACHINE} --distance 300`).shortfall < 300 - 243);
  const nearSolutions = runForJson(`aim ${MACHINE} --distance 5`).solutions;
  assert.deepEqual([...new Set(nearSolutions.map(({ outcome }) => outcome))], ["ok"]);

  assertNear(runForJson(`pin-for ${MACHINE} --angle 45`).launch_angle, 45, 0.01);
  assert.match(readText(`pin-for ${MACHINE} --angle 45`), CAUTION);
});

test("cliffs finds the jump to a slack throw", () => {
  const machine = "--preset garden --set sling_length=0.5";
  const { cliffs } = runForJson(`cliffs ${machine}`);
  const cliff = cliffs.find(({ outcome_above }) => outcome_above === "slack");
  const [below, above] = [-2e-5, 0].map((offset) =>
    runForJson(`shoot ${machine} --set pin_angle=${cliff.pin_angle + offset}`),
  );
  assertNear(above.release_time - below.release_time, cliff.delay, 1e-3);
  assert.ok(Math.abs(cliff.delay) > 0.1);
  assert.match(readText(`cliffs ${machine}`), /slack sling.*caution/);
});

test("optimise never chooses a slack throw, and says when slack is the obstacle", () => {
  const { status, stderr } = runCliOnLine(`optimise ${MACHINE} --vary pin_angle=-60:-30`);
  assert.equal(status, 2);
  assert.match(stderr, /goes slack/);
  assert.doesNotMatch(stderr, /let pin_angle vary/);
  assert.equal(
    runForJson(`optimise ${MACHINE} --vary pin_angle=-60:-30 --vary arm_mass=1:9`).outcome,
    "ok",
  );
});

test("a calibration warns if its design's sling goes slack", () => {
  const calibrate = (design, throws) =>
    runCli(["calibrate", ...design.split(" "), "--throws", "-"], `range\n${throws}`).stdout;
  const warning = /sling goes slack/;
  assert.match(calibrate(`${MACHINE} --set pin_angle=-50`, 243), warning);
  assert.match(calibrate("--preset garden", 70), /^(?!.*slack).*calibrated design throws/s);
});
