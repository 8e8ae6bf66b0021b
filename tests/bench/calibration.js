// The time of a calibration, and how often its band holds a later throw of a synthetic machine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { getProgramPath, makeTempDirectory, startDaemon } from "../e2e/support/daemon.js";
import { getPercentile, printHeading, readCpuSeconds, reportResult } from "./report.js";

const PRESETS = ["garden", "pumpkin", "desk", "stormwind"];
const MACHINE_COUNT = 100;
const LATER_THROW_COUNT = 25; // For each prediction.
const RANGE_SCATTER = 0.025;

/** The pins of the measured throws, from the design's. */
const PLANS = {
  "three pins, three throws each": { pins: [-10, -10, -10, 0, 0, 0, 10, 10, 10] },
  "the same, with one range doubled": { pins: [-10, -10, -10, 0, 0, 0, 10, 10, 10], typo: true },
  "one pin, three timed throws": { pins: [0, 0, 0], timed: true },
  "one pin, three throws": { pins: [0, 0, 0] },
  "one throw": { pins: [0] },
};

/** A Lehmer generator. */
function makeRandom(seed) {
  const drawUniform = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const drawNormal = () =>
    Math.sqrt(-2 * Math.log(drawUniform())) * Math.cos(2 * Math.PI * drawUniform());
  return { drawUniform, drawNormal, drawFactor: (sigma) => Math.exp(sigma * drawNormal()) };
}

function runCommand(args, input) {
  const options = { input, encoding: "utf8", stdio: "pipe" };
  return JSON.parse(execFileSync(getProgramPath("trebuchet"), [...args, "--json"], options));
}

const shoot = (design) => runCommand(["shoot", "-"], JSON.stringify(design));
const loadPreset = (name) => ({ ...runCommand(["parameters", "--preset", name]), field: "flat" });

/** Returns `design` as built. Each loss errs separately, which the fit's one factor cannot follow. */
function makeRealMachine(design, { drawNormal, drawFactor }) {
  const pouchArea = 0.8 * (design.sling_length / 20) ** 2;
  return {
    ...design,
    axle_friction: Math.min(design.axle_friction * drawFactor(0.5), 1),
    hinge_friction: Math.min(design.hinge_friction * drawFactor(0.5), 1),
    sling_mass: 0.08 * design.projectile_mass * drawFactor(0.5),
    sling_drag_area: 1.5 * pouchArea * drawFactor(0.5),
    drag_coefficient: design.drag_coefficient * drawFactor(0.1),
    counterweight_mass: design.counterweight_mass * drawFactor(0.02),
    pin_offset: 8 * drawNormal(),
  };
}

function measureThrows(machine, changes, random, { timed, typo } = {}) {
  const shots = new Map();
  const rows = changes.map((change, index) => {
    const key = JSON.stringify(change);
    if (!shots.has(key)) shots.set(key, shoot({ ...machine, ...change }));
    const { range, flight_time } = shots.get(key);
    const error = random.drawFactor(RANGE_SCATTER) * (typo && index === 4 ? 2 : 1);
    const time = timed ? flight_time * random.drawFactor(0.03) + 0.03 * random.drawNormal() : "";
    return [...Object.values(change), range * error, time && Math.abs(time)].join(",");
  });
  return [[...Object.keys(changes[0]), "range", "flight_time"].join(","), ...rows].join("\n");
}

function benchCoverage(name, plan) {
  const random = makeRandom(20270109);
  const designFile = join(makeTempDirectory(), "design.json");
  const designs = PRESETS.map(loadPreset);
  const errors = [];
  let [heldCount, ambiguousCount] = [0, 0];
  for (let i = 0; i < MACHINE_COUNT; i++) {
    const design = designs[i % designs.length];
    const machine = makeRealMachine(design, random);
    const changes = plan.pins.map((pin) => ({ pin_angle: design.pin_angle + pin }));
    writeFileSync(designFile, JSON.stringify(design));
    const table = measureThrows(machine, changes, random, plan);
    const fit = runCommand(["calibrate", designFile, "--throws", "-"], table);
    ambiguousCount += fit.ambiguity !== null;
    for (const stoneFactor of [1, 0.7 + 0.7 * random.drawUniform()]) {
      const change = {
        pin_angle: design.pin_angle + 20 * random.drawUniform() - 10,
        projectile_mass: design.projectile_mass * stoneFactor,
      };
      const { range, range_low, range_high } = shoot({ ...fit.design, ...change });
      const realRange = shoot({ ...machine, ...change }).range;
      errors.push(100 * Math.abs(range / realRange - 1));
      for (let j = 0; j < LATER_THROW_COUNT; j++) {
        const measured = realRange * random.drawFactor(RANGE_SCATTER);
        heldCount += measured >= range_low && measured <= range_high;
      }
    }
  }
  const note = `p90 error ${getPercentile(errors, 0.9).toFixed(1)}%; ${ambiguousCount} ambiguous`;
  reportResult(name, (100 * heldCount) / (errors.length * LATER_THROW_COUNT), "%", {
    min: 85,
    note,
  });
}

async function benchTime(throwCount) {
  printHeading(
    `A calibration of ${throwCount} throws at ${throwCount} settings, over HTTP (CPU time, mean of 10)`,
  );
  const daemon = await startDaemon();
  for (const preset of PRESETS) {
    const random = makeRandom(20270109);
    const design = loadPreset(preset);
    const changes = Array.from({ length: throwCount }, (_, i) => ({
      pin_angle: design.pin_angle + (20 * i) / throwCount - 10,
      projectile_mass: design.projectile_mass * (0.8 + 0.4 * random.drawUniform()),
    }));
    const throws = measureThrows(makeRealMachine(design, random), changes, random, { timed: true });
    await daemon.runCommand("bench", { type: "config", preset });
    const start = readCpuSeconds(daemon.pid);
    for (let i = 0; i < 10; i++) {
      const request = { type: "analyse", analysis: "calibrate", throws };
      assert.equal((await daemon.runCommand("bench", request)).type, "analysis");
    }
    reportResult(preset, 100 * (readCpuSeconds(daemon.pid) - start), "ms", { max: 5 * throwCount });
  }
  await daemon.stop();
}

export async function benchCalibration() {
  for (const throwCount of [20, 200]) await benchTime(throwCount);
  printHeading(`Later throws within the band, over ${MACHINE_COUNT} synthetic machines`);
  for (const [name, plan] of Object.entries(PLANS)) benchCoverage(name, plan);
}
