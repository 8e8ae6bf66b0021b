// pin-for, and the link imports that use its search.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, runCli } from "../support/daemon.js";
import { assertNear, readText, runCliOnLine, runForJson } from "./commands.js";

const { cases } = JSON.parse(readFileSync(join(ROOT, "tests/data/virtual-trebuchet-links.json")));

test("pin-for gives a steep throw on the first swing, and warns of where it lands", () => {
  const { release_time: defaultTime } = runForJson("shoot --preset loose");
  for (const angle of [89, 90, 120]) {
    const result = runForJson(`pin-for --preset loose --angle ${angle}`);
    assertNear(result.launch_angle, angle, 0.01);
    assert.ok(result.release_time < defaultTime);
  }
  assert.match(readText("pin-for --preset loose --angle 90"), /on the machine or behind it/);
});

test("pin-for warns when only a later swing gives the angle", () => {
  const machine = "--preset loose --set sling_length=2";
  assert.match(readText(`pin-for ${machine} --angle -10`), /a later swing/);
  assert.doesNotMatch(readText(`pin-for ${machine} --angle 85`), /a later swing/);
});

test("an imported link keeps its release angle", () => {
  for (const { link, release_angle } of cases.slice(0, 2)) {
    assertNear(runForJson("shoot", link).launch_angle, release_angle, 0.01);
  }
  assert.match(runCli(["shoot", cases[0].link]).stderr, /goes slack.*caution/);
});

test("an angle out of reach is imported as the nearest, and pin-for names that", () => {
  const { link, release_angle, site_range } = cases[2];
  const result = runForJson("shoot", link);
  assert.equal(result.outcome, "ok");
  assertNear(result.range, site_range, 0.15 * site_range); // VirtualTrebuchet's drag model differs.
  const errors = runForJson("survey --from -360 --to 360", link)
    .shots.filter(({ outcome }) => outcome === "ok")
    .map(({ launch_angle }) => Math.abs(launch_angle - release_angle));
  assert.ok(Math.abs(result.launch_angle - release_angle) <= Math.min(...errors));

  const nearest = result.launch_angle.toFixed(1);
  assert.ok(runCli(["shoot", link]).stderr.includes(`the nearest angle, ${nearest}°`));
  const rejection = runCliOnLine("pin-for --angle 45 --set pin_angle=0", link);
  assert.equal(rejection.status, 2);
  assert.ok(rejection.stderr.includes(`nearest forward throw leaves at ${nearest}°`));
});
