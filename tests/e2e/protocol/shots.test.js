// A shot from fire to impact: frames, result and playback commands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { collectFrames, TICKS_PER_SECOND } from "./client.js";
import {
  assertClose,
  fireAndSkipToImpact,
  getCliResult,
  getTypes,
  makeRange,
  ROOM,
  SMALL_MACHINE,
  startTestClient,
  startTestDaemon,
  waitForBroadcasts,
} from "./fixtures.js";

const DUST_FRAMES = 360;

const hasFrame = (tick) => (message) =>
  collectFrames([message]).some((frame) => frame.tick === tick);

function assertFramesMatchResult(frames, result, hello) {
  const phases = frames.map((frame) => hello.phases[frame.phase].key);
  assert.deepEqual([...new Set(phases)], ["falling", "sling", "released", "flight", "impact"]);
  assert.equal(phases.indexOf("sling"), Math.ceil(result.liftoff_time * TICKS_PER_SECOND));
  assert.equal(phases.indexOf("released"), Math.ceil(result.release_time * TICKS_PER_SECOND));
  assert.equal(phases.indexOf("impact"), Math.ceil(result.end_time * TICKS_PER_SECOND));

  const highest = Math.max(...frames.map((frame) => frame.position[1]));
  assert.ok(Math.abs(highest - result.apex) < 0.001, `${highest} is not the apex`);
  assertClose(frames.at(-1).position, result.impact_point);
}

test("a shot played in real time has every frame, and they agree with its result", async (t) => {
  const client = await startTestClient(t);
  const expected = getCliResult(SMALL_MACHINE);
  await client.runCommand({ type: "config", values: SMALL_MACHINE });
  await client.runCommand({ type: "fire" });
  const landed = await client.waitForState((state) => state.phase === "impact");
  const frames = collectFrames(client.messages).slice(0, landed.tick + 1);

  assert.deepEqual(landed.result, expected);
  assert.deepEqual(
    frames.map((frame) => frame.tick),
    makeRange(0, landed.tick + 1),
  );
  for (const frame of frames.slice(0, -1)) assertClose(frame.time, frame.tick / TICKS_PER_SECOND);
  assertFramesMatchResult(frames, expected, client.hello);
});

test("SHOT comes before the frames, and describes the whole shot", async (t) => {
  const client = await startTestClient(t);
  const expected = getCliResult();
  const messages = await client.exchangeMessages({ type: "fire", paused: true });
  assert.deepEqual(getTypes(messages), ["SHOT", "FRAMES", "state", "done"]);

  const [{ shot, first, constants, frames, path }, firstFrames] = messages;
  const lastTick = Math.ceil(expected.end_time * TICKS_PER_SECOND);
  assert.deepEqual([shot, constants.shot, firstFrames.shot], [1, 1, 1]);
  assert.equal(first, lastTick + 1 + DUST_FRAMES);
  assert.deepEqual(frames, firstFrames.frames.slice(0, 1));
  assert.deepEqual([constants.ok, constants.hit], [true, expected.hit]);
  assertClose(
    [constants.releaseTime, constants.endTime],
    [expected.release_time, expected.end_time],
  );
  assertClose(constants.impact, expected.impact_point);
  assertClose(path.at(-1).position, expected.impact_point);
});

test("the dust settles while the room is paused, and then the frames stop", async (t) => {
  const daemon = await startTestDaemon(t);
  const client = await daemon.join();
  const landed = await fireAndSkipToImpact(client);
  assert.equal(landed.paused, true);
  await client.waitFor(hasFrame(landed.tick + DUST_FRAMES));
  await waitForBroadcasts(daemon, client, 0.2);
  const ticks = collectFrames(client.messages).map((frame) => frame.tick);
  assert.deepEqual(ticks.slice(-DUST_FRAMES), makeRange(landed.tick + 1, DUST_FRAMES));
});

for (const preset of ["stormwind", "loose"]) {
  test(`the prediction, the landed shot and the CLI agree on ${preset}`, async (t) => {
    const client = await startTestClient(t);
    const loaded = await client.runCommand({ type: "config", preset });
    assert.deepEqual(loaded.prediction, getCliResult({}, preset));
    assert.deepEqual([loaded.result, loaded.trail], [null, null]);

    const landed = await fireAndSkipToImpact(client);
    assert.deepEqual(landed.result, loaded.prediction);
    assert.deepEqual(landed.trail, loaded.arc);
  });
}

test("scatter moves the fired shot as it moves the CLI's, and does not change the prediction", async (t) => {
  const client = await startTestClient(t);
  const values = { gust_speed: 3, release_scatter: 2, seed: 7 };
  await client.runCommand({ type: "config", values });
  const { prediction, result } = await fireAndSkipToImpact(client);
  assert.notEqual(result.hash, prediction.hash);
  assert.equal(result.hash, getCliResult(values).hash);
  assert.equal(prediction.range, getCliResult().range);
});

test("a shot that never releases has no arc, and still ends in impact", async (t) => {
  const client = await startTestClient(t);
  const values = { counterweight_mass: 10 };
  await client.runCommand({ type: "config", values });
  const landed = await fireAndSkipToImpact(client);
  assert.equal(landed.phase, "impact");
  assert.deepEqual(landed.result, getCliResult(values));
  assert.deepEqual([landed.arc, landed.trail], [[], []]);
  assert.equal(client.getLatest("SHOT").constants.releaseTime, -1);
});

test("pause holds a shot, and resume continues with the next frame", async (t) => {
  const daemon = await startTestDaemon(t);
  const client = await daemon.join();
  await client.runCommand({ type: "fire" });
  await client.waitFor(hasFrame(12));
  const paused = await client.runCommand({ type: "pause" });
  assert.equal(paused.paused, true);
  await waitForBroadcasts(daemon, client, 0.2);
  assert.deepEqual(await daemon.getState(ROOM), paused);
  assert.ok(collectFrames(client.messages).at(-1).tick <= paused.tick + 3);

  assert.equal((await client.runCommand({ type: "resume" })).paused, false);
  await client.waitFor(hasFrame(paused.tick + 12));
  const ticks = collectFrames(client.messages).map((frame) => frame.tick);
  assert.deepEqual(ticks, makeRange(0, ticks.length));
});

test("step advances by the nearest whole number of ticks, at most to the end", async (t) => {
  const client = await startTestClient(t);
  const stepAndGetTick = async (seconds) =>
    (await client.runCommand({ type: "step", seconds })).tick;
  const fired = await client.runCommand({ type: "fire", paused: true });
  assert.deepEqual([fired.tick, fired.paused], [0, true]);
  assert.equal(await stepAndGetTick(0), 0);
  assert.equal(await stepAndGetTick(0.5), 60);
  assert.equal(await stepAndGetTick(1.4 / TICKS_PER_SECOND), 61);
  assert.equal(await stepAndGetTick(1.6 / TICKS_PER_SECOND), 63);
  assert.equal(await stepAndGetTick(3600), Math.ceil(getCliResult().end_time * TICKS_PER_SECOND));
});

test("step pauses a shot that is playing", async (t) => {
  const client = await startTestClient(t);
  assert.equal((await client.runCommand({ type: "fire" })).paused, false);
  assert.equal((await client.runCommand({ type: "step", seconds: 0 })).paused, true);
});

test("the state's stone and energy are those of the frame at its tick", async (t) => {
  const client = await startTestClient(t);
  const loaded = await client.runCommand({ type: "config", values: { traverse: 10 } });
  await client.runCommand({ type: "fire", paused: true });
  const state = await client.runCommand({ type: "step", seconds: 1.5 });
  const frame = collectFrames(client.messages).find(({ tick }) => tick === 180);

  assert.equal(state.time, 1.5);
  assert.equal(client.hello.phases[frame.phase].key, state.phase);
  assertClose(frame.position, state.stone.position);
  assertClose(frame.velocity, state.stone.velocity);
  assertClose(frame.speed, Math.hypot(...state.stone.velocity));
  assertClose(state.ledger.total, loaded.ledger.total);
  for (const [key, energy] of Object.entries(state.energy)) {
    const { channel, factor } = client.hello.readouts.find((readout) => readout.key === key);
    assertClose(frame.floats[channel] * factor, energy);
  }
});

test("reset loads the machine and clears a pause, and the next shot has a new number", async (t) => {
  const client = await startTestClient(t);
  const { stone } = client.state;
  await client.runCommand({ type: "fire", paused: true });
  await client.runCommand({ type: "step", seconds: 3 });
  const state = await client.runCommand({ type: "reset" });
  assert.deepEqual([state.phase, state.tick, state.paused, state.shot], ["loaded", 0, false, 1]);
  assert.deepEqual(state.stone, stone);
  assert.equal((await client.runCommand({ type: "fire" })).shot, 2);
});

test("a change during a shot applies to the next one", async (t) => {
  const client = await startTestClient(t);
  const values = { projectile_mass: 120 };
  await client.runCommand({ type: "fire", paused: true });
  await client.runCommand({ type: "step", seconds: 1 });
  const changed = await client.runCommand({ type: "config", values });
  assert.deepEqual([changed.phase, changed.tick], ["sling", 120]);
  assert.equal(changed.prediction.hash, getCliResult(values).hash);

  const landed = await client.runCommand({ type: "step", seconds: 3600 });
  assert.equal(landed.result.hash, getCliResult().hash);
  await client.runCommand({ type: "reset" });
  assert.equal((await fireAndSkipToImpact(client)).result.hash, getCliResult(values).hash);
});

test("a change after impact resets the machine", async (t) => {
  const client = await startTestClient(t);
  assert.equal((await fireAndSkipToImpact(client)).phase, "impact");
  const state = await client.runCommand({ type: "config", values: { projectile_mass: 120 } });
  assert.deepEqual([state.phase, state.tick, state.result], ["loaded", 0, null]);
});
