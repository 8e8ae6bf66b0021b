// The figures and the outcome of a result.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  formatSettings,
  PUMPKIN_FILE,
  readText,
  runForCsv,
  runForJson,
} from "./commands.js";

test("release_distance plus speed times time gives the range, at any traverse", () => {
  const results = [
    runForJson("shoot --preset loose --set traverse=20"),
    runForJson("best-pin --preset loose"),
    ...runForJson("survey --preset loose --step 26").shots,
  ];
  for (const { range, release_distance, release_speed, launch_angle, flight_time } of results) {
    const levelSpeed = release_speed * Math.cos((launch_angle * Math.PI) / 180);
    assertNear(release_distance + levelSpeed * flight_time, range, 1e-8);
  }
  assert.match(readText("shoot --preset loose"), /Release distance -[\d.]+ m Range efficiency/);
});

test("range_efficiency is the range over that of the weight's greatest possible drop", () => {
  const getIdealRange = (shortArm) => 2 * (500 / 5) * shortArm * (1 + Math.cos(Math.PI / 7.2));
  assertNear(runForJson("shoot --preset loose").range_efficiency, 201.08 / getIdealRange(1), 1e-4);
  const bolted = runForJson("best-pin --preset loose --set hinged=false");
  assertNear(bolted.range_efficiency, 123.7 / getIdealRange(2), 1e-4);
});

test("release_distance and range_efficiency are the last columns of a CSV", () => {
  const lastKeys = { "best-pin": "at_edge", survey: "passage" };
  for (const [command, lastKey] of Object.entries(lastKeys)) {
    const keys = Object.keys(runForCsv(`${command} --preset loose`)[0]);
    assert.deepEqual(keys.slice(-3), [lastKey, "release_distance", "range_efficiency"]);
  }
});

test("a stone that leaves downward and backward is a backward throw in every analysis", () => {
  const shot = runForJson("shoot --set pin_angle=100", PUMPKIN_FILE);
  assert.ok(shot.range > 1 && shot.launch_angle < -140);
  const outcomes = [
    shot,
    runForJson("survey --from 100 --to 101", PUMPKIN_FILE).shots[0],
    runForJson("sweep --vary pin_angle=100:101:2", PUMPKIN_FILE).shots[0],
    runForJson("scatter --shots 2 --set pin_angle=100", PUMPKIN_FILE).shots[0],
  ].map(({ outcome }) => outcome);
  assert.deepEqual(outcomes, Array(4).fill("backward"));
  assert.equal(runForJson("survey --from 100 --to 101", PUMPKIN_FILE).best_pin, null);
  const text = readText("shoot --set pin_angle=100", PUMPKIN_FILE);
  assert.match(text, /leaves backward.*1\.28 m ahead of the axle.*lower the pin/);
});

const NEWTONS_PER_POUND = 4.4482216;

test("peak loads are followed after a short flight has ended, wherever they are reported", () => {
  const shot = runForJson("shoot --set pin_angle=-130", PUMPKIN_FILE);
  assertNear(shot.max_axle_force / NEWTONS_PER_POUND, 3058, 1);
  const [, shotLoads] = runForJson("loads --set pin_angle=-130", PUMPKIN_FILE).loads;
  assert.equal(shotLoads.axle_force, shot.max_axle_force);
  assert.ok(shotLoads.axle_force_time > shot.end_time);
});

test("the worst load of any pin is not under that of a sharp maximum between two pins", () => {
  const machine = formatSettings({
    long_arm: 1.84,
    short_arm: 0.572,
    link_length: 0.306,
    sling_length: 1.5,
    axle_height: 1.73,
    counterweight_mass: 63.2,
    projectile_mass: 0.783,
    arm_mass: 3.55,
    field: "flat",
  });
  const [, , worst] = runForJson(`loads ${machine}`).loads;
  const getAxleForce = (pin) =>
    runForJson(`shoot ${machine} --set pin_angle=${pin}`).max_axle_force;
  assert.ok(worst.axle_force >= getAxleForce(-87.5));
  assert.equal(worst.axle_force, getAxleForce(worst.axle_force_pin));
});
