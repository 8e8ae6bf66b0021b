// The siege from the first frame to the replay, through the keyboard, pointer and script API.
// TREBUCHET_PAGE=offline runs the same tests against the offline page.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  enterValue,
  fireAndPause,
  getScriptState,
  getTelemetry,
  OFFLINE_PAGE,
  scrubTo,
  startReplay,
  useBrowser,
  useOfflinePage,
  waitFor,
  waitForPhase,
  waitForSetting,
  waitForText,
  waitForTextAfter,
} from "../support/browser.js";
import { runCli, waitUntil } from "../support/daemon.js";
import {
  captureScene,
  countPixels,
  findDifferentPixels,
  projectPoint,
  spyOnGl,
  takeDrawnFrames,
  waitForStaticFrame,
} from "../support/render-probe.js";

const isOffline = process.env.TREBUCHET_PAGE === "offline";
const browser = isOffline ? useOfflinePage() : useBrowser();
const VIEWPORT = { width: 1280, height: 800 };
const getDistance = (a, b) => Math.hypot(...a.map((part, i) => part - b[i]));
const waitForCamera = (page, mode) =>
  waitFor(page, (expected) => __trebuchet.getState().camera === expected, mode);

test("1. it opens on a loaded machine facing the city, asking only the daemon for anything", async (t) => {
  const urls = [];
  const preparePage = (page) => {
    page.on("request", (request) => urls.push(request.url()));
    return spyOnGl(page);
  };
  const page = await browser.open(t, { quality: "high", prepare: preparePage });
  const { phase, camera } = await getScriptState(page);
  assert.deepEqual({ phase, camera }, { phase: "loaded", camera: "trebuchet" });

  const image = await captureScene(page);
  assert.ok(
    countPixels(image, (r, g, b) => r < 90 && b > 140 && b < 200 && g < 120) > 3000,
    "blue roofs",
  );
  assert.ok(
    countPixels(image, (r, g, b) => r > 200 && g > 190 && r > b + 10) > 8000,
    "white walls",
  );
  const frames = await takeDrawnFrames(page);
  const gate = projectPoint(frames.at(-1), [216, 7, 0], VIEWPORT);
  assert.equal(
    await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).id, gate),
    "scene",
  );
  assert.ok(getDistance(frames[0].eye, frames.at(-1).eye) > 0, "the opening orbit");

  assert.deepEqual(page.consoleErrors, []);
  assert.equal(await page.getAttribute("html", "lang"), "en");
  if (isOffline) return assert.deepEqual(urls, [`${OFFLINE_PAGE}?quality=high`]);
  assert.deepEqual([...new Set(urls.map((url) => new URL(url).origin))], [browser.daemon.url]);
  const manifest = await (await fetch(`${browser.daemon.url}/manifest.json`)).json();
  assert.deepEqual(manifest.externalAssets, []);
});

test("2. Fire drops the weight, swings arm and sling, and follows the stone to the gate", async (t) => {
  const page = await browser.open(t, { prepare: spyOnGl });
  const [loaded] = await takeDrawnFrames(page);
  await page.click("#fire");
  await waitForText(page, "#verdict", /^Result\. On target/);
  const result = await getTelemetry(page);
  assert.equal(result.hash, JSON.parse(runCli(["shoot", "--json"]).stdout).hash);
  const assertFollows = (frame, position) => {
    const { x, y, depth } = projectPoint(frame, position, VIEWPORT);
    const isInView = x > 0 && x < VIEWPORT.width && y > 0 && y < VIEWPORT.height;
    assert.ok(isInView && depth > 0 && depth < 35, `${[x, y, depth]} at ${frame.time} s`);
  };
  await waitUntil(async () => (await takeDrawnFrames(page)).at(-1)?.time > result.end_time);
  assertFollows(await waitForStaticFrame(page), result.impact_point);
  await page.waitForSelector("#replay.offered");
  assert.match(await page.textContent("#announcement"), /On target/);

  // The host's speed decides which instants are drawn live, so the replay supplies fixed ones.
  await startReplay(page);
  const drawTick = async (tick) => {
    await scrubTo(page, tick / 120);
    return waitForStaticFrame(page);
  };
  const release = await drawTick(Math.floor(120 * result.release_time));
  assert.ok(loaded.weightHeight - release.weightHeight > 2.5, "the weight has dropped");
  assert.ok(release.beamAngle - loaded.beamAngle > 1.2, "the arm has turned");
  assert.ok(release.slingAngle - loaded.slingAngle > 1.5, "the sling has swung");
  assert.ok(getDistance(release.stone, release.pouch) < 0.3, "the stone is in the pouch");
  const flight = await drawTick(Math.round(60 * (result.release_time + result.end_time)));
  assert.ok(getDistance(flight.stone, flight.pouch) > 100, "the stone has left the pouch");
  assertFollows(flight, flight.stone);
  const impact = await drawTick(Math.ceil(120 * result.end_time));
  assert.ok(getDistance(impact.stone, result.impact_point) < 0.001, String(impact.stone));
  assertFollows(impact, impact.stone);
  assert.deepEqual(page.consoleErrors, []);
});

test("3. position and velocity are continuous across release", async (t) => {
  const page = await browser.open(t);
  const ticks = await page.evaluate(() => {
    __trebuchet.fire();
    __trebuchet.step(__trebuchet.getTelemetry().release_time - 0.04);
    return Array.from({ length: 10 }, () => {
      __trebuchet.step(1 / 120);
      return { ...__trebuchet.getProjectile(), phase: __trebuchet.getState().phase };
    });
  });
  assert.deepEqual([ticks[0].phase, ticks.at(-1).phase], ["sling", "released"]);
  ticks.slice(1).forEach(({ position, velocity }, i) => {
    const expected = ticks[i].position.map(
      (part, axis) => part + (velocity[axis] + ticks[i].velocity[axis]) / 240,
    );
    assert.ok(getDistance(position, expected) < 0.003);
    assert.ok(getDistance(velocity, ticks[i].velocity) < 2.2); // The sling pulls at up to 25 g.
  });
});

test("4. the stone lands on the ground where it was predicted to", async (t) => {
  const page = await browser.open(t);
  await enterValue(page, "counterweight_mass", "3400");
  await waitForSetting(page, "counterweight_mass", 3400);
  const predicted = await page.evaluate(() => __trebuchet.getTrajectory().at(-1));
  const result = await fireAndPause(page, {}, 30);
  assert.equal(result.hit, "ground");
  assert.equal(result.range, result.predicted_range);
  assert.ok(
    getDistance(predicted, await page.evaluate(() => __trebuchet.getProjectile().position)) < 0.001,
  );
});

test("5. doubling the counterweight gives more speed and range", async (t) => {
  const page = await browser.open(t);
  const before = await getTelemetry(page);
  await enterValue(page, "counterweight_mass", "8 t");
  await waitForSetting(page, "counterweight_mass", 8000);
  const after = await fireAndPause(page, {}, 30);
  assert.ok(after.release_speed > before.release_speed + 10 && after.range > before.range + 50);
});

test("6. the sling and the pin each change the release and the path", async (t) => {
  const page = await browser.open(t);
  for (const [key, presses, value] of [
    ["sling_length", 25, 10.5],
    ["pin_angle", 20, -20],
  ]) {
    const before = await getTelemetry(page);
    await page.focus(`#slide-${key}`);
    for (let i = 0; i < presses; i++) await page.keyboard.press("ArrowRight");
    await waitForSetting(page, key, value);
    const after = await getTelemetry(page);
    assert.ok(after.release_time > before.release_time + 0.008);
    assert.ok(Math.abs(after.launch_angle - before.launch_angle) > 2);
  }
  await waitForSetting(page, "traverse", 0); // The focused slider consumed the arrow keys.
});

test("7. a crosswind bends the predicted arc and the shot", async (t) => {
  const page = await browser.open(t);
  await enterValue(page, "wind_direction", "90");
  await enterValue(page, "wind_speed", "25");
  await waitForSetting(page, "wind_speed", 25);
  assert.ok((await page.evaluate(() => __trebuchet.getTrajectory().at(-1)[2])) > 8);
  assert.ok((await fireAndPause(page, {}, 30)).drift > 8);
});

test("8. a fast, small stone does not pass through the wall", async (t) => {
  const page = await browser.open(t);
  const fast = { counterweight_mass: 30000, projectile_mass: 20, sling_length: 9, traverse: 11 };
  const hits = await page.evaluate((values) => {
    const found = [];
    for (let pin = -40; pin < 20; pin += 0.25) {
      __trebuchet.setConfig({ ...values, pin_angle: pin });
      const { impact_speed, hit, impact_point } = __trebuchet.getTelemetry();
      const atWall = __trebuchet.getTrajectory().find(([x]) => x > 222);
      found.push({ impact_speed, hit, impact_point, heightBeyondWall: atWall?.[1] ?? Infinity });
    }
    return found;
  }, fast);
  assert.ok(hits.some(({ hit, impact_speed }) => hit === "wall" && impact_speed > 90));
  for (const { heightBeyondWall, hit } of hits) assert.ok(heightBeyondWall > 12 || hit === "wall");
});

const IMPACTS = [
  ["ground", { counterweight_mass: 3400 }, ([, y]) => Math.abs(y) < 1],
  ["gate", {}, ([x]) => Math.abs(x - 215.75) < 0.1],
  ["wall", { counterweight_mass: 4100, traverse: 10 }, ([x]) => Math.abs(x - 219.8) < 0.1],
  [
    "tower",
    { counterweight_mass: 4250, traverse: -16.5 },
    ([x, , z]) => Math.abs(Math.hypot(x - 223, z + 66) - 7.6) < 0.3,
  ],
];

/**
 * Returns the pixel rectangle that bounds what is within `radius` [m] of `point`, and below it down to the ground.
 */
function projectSurroundings({ frame, image }, [x, y, z], radius) {
  const corners = [x - radius, x + radius].flatMap((cornerX) =>
    [-2, y + radius].flatMap((cornerY) =>
      [z - radius, z + radius].map((cornerZ) =>
        projectPoint(frame, [cornerX, cornerY, cornerZ], image),
      ),
    ),
  );
  const [xs, ys] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
  const [left, right, top, bottom] = [
    Math.min(...xs),
    Math.max(...xs),
    Math.min(...ys),
    Math.max(...ys),
  ];
  return {
    areaFraction: ((right - left) * (bottom - top)) / (image.width * image.height),
    contains: (pixel) => pixel.x >= left && pixel.x <= right && pixel.y >= top && pixel.y <= bottom,
  };
}

for (const [hit, values, isOnSurface] of IMPACTS) {
  test(`9. a hit on the ${hit} is at its surface, with dust and a mark there and nowhere else`, async (t) => {
    const page = await browser.open(t, {
      quality: "medium",
      reducedMotion: "reduce",
      prepare: spyOnGl,
    });
    const result = await fireAndPause(page, values, 30);
    assert.equal(result.hit, hit);
    assert.ok(isOnSurface(result.impact_point), String(result.impact_point));
    await startReplay(page);
    await page.keyboard.press("t");

    const captureView = async (camera, secondsAfterImpact) => {
      const cameras = ["chase", "wide", "trebuchet"];
      const currentIndex = cameras.indexOf((await getScriptState(page)).camera);
      for (let i = currentIndex; cameras[i % 3] !== camera; i++) await page.keyboard.press("c");
      await waitForCamera(page, camera);
      await scrubTo(page, result.end_time + secondsAfterImpact);
      return { frame: await waitForStaticFrame(page), image: await captureScene(page) };
    };
    const dustyWide = await captureView("wide", 1.6);
    const markedWide = await captureView("wide", 2.9);
    const marked = await captureView("chase", 2.9);
    await page.click("#repair");
    const repaired = await waitUntil(async () => {
      const image = await captureScene(page);
      return findDifferentPixels(marked.image, image, 30).length > 0 && { image };
    }, "the repair to be drawn");
    const dusty = await captureView("chase", 1.6); // The camera is nearly static by this time.
    const repairedWide = await captureView("wide", 2.9);

    // The chase camera resolves the mark, which is centred on the impact point.
    const centre = projectPoint(marked.frame, result.impact_point, marked.image);
    const pixelsPerMetre = (marked.frame.zoom[1] * marked.image.height) / 2 / centre.depth;
    const countWithin = (pixels, metres) =>
      pixels.filter(({ x, y }) => Math.hypot(x - centre.x, y - centre.y) < metres * pixelsPerMetre)
        .length;
    const mark = findDifferentPixels(marked.image, repaired.image, 30);
    const dust = findDifferentPixels(dusty.image, repaired.image, 10);
    assert.ok(countWithin(mark, 0.5) > 0.1 * pixelsPerMetre ** 2, "a mark at the impact point");
    assert.ok(countWithin(dust, 2) > 4 * pixelsPerMetre ** 2, "dust at the impact point");

    // The wide camera shows the whole city, in which no other pixel may change.
    const assertConfined = ({ image }, regions) => {
      const changed = findDifferentPixels(image, repairedWide.image);
      assert.ok(changed.length > 0);
      assert.ok(regions[0].areaFraction < 0.03);
      assert.deepEqual(
        changed.filter((pixel) => !regions.some(({ contains }) => contains(pixel))),
        [],
      );
    };
    assertConfined(markedWide, [projectSurroundings(markedWide, result.impact_point, 12)]);
    assertConfined(dustyWide, [
      projectSurroundings(dustyWide, result.impact_point, 25),
      projectSurroundings(dustyWide, [0, 0, 0], 32), // The machine and its shadow still swing.
    ]);
  });
}

test("10. three cameras work in flight, and Replay follows the same path", async (t) => {
  const page = await browser.open(t, { prepare: spyOnGl });
  await fireAndPause(page, {}, 5);
  await waitForCamera(page, "chase");
  const chase = await waitForStaticFrame(page);
  await page.keyboard.press("c");
  await waitForCamera(page, "wide");
  const wide = await waitForStaticFrame(page);
  await page.keyboard.press("c");
  await waitForCamera(page, "trebuchet");
  const machine = await waitForStaticFrame(page);
  assert.ok(getDistance(chase.eye, chase.stone) < 20 && getDistance(wide.eye, wide.stone) > 200);
  assert.ok(getDistance(machine.eye, [0, 0, 0]) < 60);

  await page.evaluate(() => __trebuchet.step(30));
  const before = await getTelemetry(page);
  await startReplay(page);
  await waitForCamera(page, "chase");
  await scrubTo(page, 5);
  const replayed = await waitForStaticFrame(page);
  assert.deepEqual([replayed.stone, replayed.eye], [chase.stone, chase.eye]);
  assert.deepEqual(await getTelemetry(page), before);
});

test("11. pause, resume, reset, firing again and the arc all work from the keyboard", async (t) => {
  const page = await browser.open(t, { reducedMotion: "reduce", prepare: spyOnGl });
  const withArc = await captureScene(page);
  await page.keyboard.press("t");
  assert.ok(findDifferentPixels(withArc, await captureScene(page)).length > 100);

  await page.keyboard.press("Space");
  await waitForPhase(page, "sling");
  await page.keyboard.press("Space");
  await waitFor(page, () => __trebuchet.getState().paused);
  const { time } = await getScriptState(page);
  assert.ok(Math.abs((await waitForStaticFrame(page)).time - time) < 1e-6);
  await page.keyboard.press("Space");
  await waitForPhase(page, "flight");
  await waitForTextAfter(page, "#phase", /Winding/, () => page.keyboard.press("Enter"));
  await waitForPhase(page, "loaded");

  for (const key of ["d", "ArrowRight", "ArrowRight", "a", "Space"]) await page.keyboard.press(key);
  await waitForPhase(page, "falling");
  await page.evaluate(() => __trebuchet.step(30));
  const [x, , z] = (await getTelemetry(page)).impact_point;
  assert.ok(Math.abs((Math.atan2(z, x) * 180) / Math.PI - 0.5) < 1e-6);
  await page.keyboard.press("Space");
  await waitForPhase(page, "loaded");
});

test("12. reduced motion keeps the wide camera still, and the shot the same", async (t) => {
  const shakes = {};
  for (const reducedMotion of ["reduce", "no-preference"]) {
    const page = await browser.open(t, { reducedMotion, prepare: spyOnGl });
    const result = await fireAndPause(page, {}, 30);
    await waitForCamera(page, reducedMotion === "reduce" ? "wide" : "chase");
    assert.equal(result.hit, "gate");
    await startReplay(page);
    for (const key of reducedMotion === "reduce" ? ["c", "c"] : []) await page.keyboard.press(key);
    await scrubTo(page, result.end_time + 0.03);
    shakes[reducedMotion] = projectPoint(
      await waitForStaticFrame(page),
      result.impact_point,
      VIEWPORT,
    );
    await page.close();
  }
  assert.ok(Math.abs(shakes.reduce.y - shakes["no-preference"].y) > 2, "only one of them shakes");
});

test("13. step() is deterministic across resets, and fire() alone runs in real time", async (t) => {
  const page = await browser.open(t);
  const runSteps = (steps) => {
    __trebuchet.reset();
    __trebuchet.fire();
    for (const seconds of steps) __trebuchet.step(seconds);
    return [__trebuchet.getState().time, __trebuchet.getTelemetry(), __trebuchet.getProjectile()];
  };
  const first = await page.evaluate(runSteps, [3]);
  assert.equal(first[0], 3);
  assert.ok(first[1].energy.stone_kinetic > 10000);
  assert.deepEqual(await page.evaluate(runSteps, [1, 0.5, 1.5]), first);

  await page.evaluate(runSteps, []);
  await waitFor(
    page,
    () => __trebuchet.getState().time > 2.3 && __trebuchet.getProjectile().position[1] > 30,
  );
  await assert.rejects(
    page.evaluate(() => __trebuchet.setConfig({ long_arm: -1 })),
    /long_arm is -1 m/,
  );
});
