// Joining, sharing and reconnecting to a room.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli, waitUntil } from "../support/daemon.js";
import { collectFrames } from "./client.js";
import {
  assertClose,
  fireAndSkipToImpact,
  getTypes,
  makeRange,
  ROOM,
  startTestClient,
  startTestDaemon,
  waitForBroadcasts,
} from "./fixtures.js";

const getKeys = (list) => list.map((item) => item.key);
const collectTicks = (messages) => collectFrames(messages).map((frame) => frame.tick);

async function fetchTicks(client, first, count) {
  return collectTicks(await client.exchangeMessages({ type: "frames", first, count }));
}

test("a new room sends hello, DESIGN, MARKS and a loaded state", async (t) => {
  const { initialMessages, state } = await startTestClient(t);
  assert.deepEqual(getTypes(initialMessages), ["hello", "DESIGN", "MARKS", "state"]);
  assert.deepEqual([state.phase, state.tick, state.shot, state.paused], ["loaded", 0, 0, false]);
  assert.deepEqual([state.viewers, state.last_act], [1, null]);
});

test("hello names the version, the presets, the targets and the phases", async (t) => {
  const { hello } = await startTestClient(t);
  assert.deepEqual([hello.protocol, hello.you], [1, 1]);
  assert.equal(hello.version, runCli(["--version"]).stdout.trim().split(" ").at(-1));
  assert.equal(
    getKeys(hello.presets).slice(0, 6).join(" "),
    "stormwind loose garden laboratory desk pumpkin",
  );
  assert.ok(getKeys(hello.presets).includes("garden_whipper"));
  assert.deepEqual(getKeys(hello.targets), ["gate", "wall", "tower", "shields"]);
  assert.equal(getKeys(hello.phases).join(" "), "loaded falling sling released flight impact");
});

test("hello and the state cover every parameter that the CLI has", async (t) => {
  const { hello, state } = await startTestClient(t);
  const { preset, ...defaults } = JSON.parse(runCli(["parameters", "--json"]).stdout);
  assert.equal(state.preset, preset);
  assert.deepEqual(state.config, defaults);
  assert.deepEqual(getKeys(hello.parameters), Object.keys(defaults));
  assert.deepEqual(Object.keys(state.sliders), Object.keys(defaults));

  const described = Object.fromEntries(hello.parameters.map((entry) => [entry.key, entry]));
  const { kind, unit, min, max, auto } = described.cocked_angle;
  assert.deepEqual([kind, unit, min, max, auto], ["number", "°", -179, 150, true]);
  assert.deepEqual([described.seed.kind, described.hinged.kind], ["whole", "switch"]);
  assert.deepEqual(described.field.choices, ["stormwind", "flat"]);
});

test("DESIGN ends with the machine loaded, and has five runs of parts", async (t) => {
  const client = await startTestClient(t);
  const { constants, frames, parts } = client.getLatest("DESIGN");
  assert.deepEqual([constants.axleHeight, constants.longArm], [7.5, 9]);
  assert.equal(frames.at(-1).triggerHolds, true);
  assertClose(frames.at(-1).position, client.state.stone.position);
  assert.deepEqual(
    parts.map((run) => run.length % 64),
    [0, 0, 0, 0, 0],
  );
});

test("an idle room sends nothing, even when its state is read", async (t) => {
  const daemon = await startTestDaemon(t);
  const client = await daemon.join();
  await client.runCommand({ type: "fire" });
  await client.runCommand({ type: "reset" });
  const count = client.messages.length;
  await daemon.getState(ROOM);
  await waitForBroadcasts(daemon, client, 0.5);
  assert.deepEqual(getTypes(client.messages.slice(count)), ["done"]); // The reply to the ping.
});

test("viewers see each other join and leave", async (t) => {
  const daemon = await startTestDaemon(t);
  const first = await daemon.join();
  const second = await daemon.join();
  assert.deepEqual([second.hello.you, second.state.viewers], [2, 2]);
  await first.waitForState((state) => state.viewers === 2);
  await second.close();
  await first.waitForState((state) => state.viewers === 1);
});

test("two viewers share one machine, and only the sender gets an answer", async (t) => {
  const daemon = await startTestDaemon(t);
  const spectator = await daemon.join();
  const sender = await daemon.join();
  assert.equal((await sender.sendCommand({ type: "pause" })).type, "error");
  await sender.runCommand({ type: "config", preset: "loose" });
  const fired = await sender.runCommand({ type: "fire", paused: true });

  assert.deepEqual(await spectator.waitForState((state) => state.shot === 1), fired);
  assert.equal(fired.last_act.viewer, sender.hello.you);
  assert.deepEqual(spectator.getLatest("SHOT"), sender.getLatest("SHOT"));
  assert.deepEqual(
    [spectator.getLatest("error"), spectator.getLatest("done")],
    [undefined, undefined],
  );
});

test("rooms are independent", async (t) => {
  const daemon = await startTestDaemon(t);
  const idle = await daemon.join("quiet");
  const busy = await daemon.join("busy");
  await busy.runCommand({ type: "config", values: { projectile_mass: 91 } });
  await fireAndSkipToImpact(busy);
  assert.equal(busy.hello.you, 1);
  assert.deepEqual(await daemon.getState("quiet"), idle.initialMessages.at(-1));
  assert.deepEqual(idle.messages, idle.initialMessages);
});

test("a late joiner sees a shot from where it is, and can fetch the rest", async (t) => {
  const daemon = await startTestDaemon(t);
  const early = await daemon.join();
  await early.runCommand({ type: "fire", paused: true });
  for (let i = 0; i < 4; i++) await early.runCommand({ type: "step", seconds: 0.25 });

  const late = await daemon.join();
  assert.deepEqual(getTypes(late.initialMessages), [
    "hello",
    "DESIGN",
    "SHOT",
    "FRAMES",
    "MARKS",
    "state",
  ]);
  assert.deepEqual([late.state.shot, late.state.tick, late.state.paused], [1, 120, true]);
  assert.deepEqual(collectTicks(late.initialMessages), makeRange(120, 4));

  const missed = await late.exchangeMessages({ type: "frames", first: 0, count: 120 });
  assert.deepEqual(
    [...collectFrames(missed), ...collectFrames(late.initialMessages)],
    collectFrames(early.messages),
  );
});

test("a shot plays on in an empty room, and a viewer who returns can fill the gap", async (t) => {
  const daemon = await startTestDaemon(t);
  const before = await daemon.join();
  await before.runCommand({ type: "fire" });
  await before.close();
  const first = collectTicks(before.messages).at(-1) + 1;
  await waitUntil(async () => (await daemon.getState(ROOM)).tick > first + 60);

  const after = await daemon.join();
  const [resumedAt] = collectTicks(after.initialMessages);
  assert.equal(after.state.shot, 1);
  assert.ok(resumedAt > first);
  await after.runCommand({ type: "step", seconds: 0 });
  const count = resumedAt - first;
  assert.deepEqual(await fetchTicks(after, first, count), makeRange(first, count));
});

test("a joiner after a reset gets the last SHOT but no FRAMES", async (t) => {
  const daemon = await startTestDaemon(t);
  await daemon.runCommand(ROOM, { type: "fire" });
  await daemon.runCommand(ROOM, { type: "reset" });
  const { initialMessages } = await daemon.join();
  assert.deepEqual(getTypes(initialMessages), ["hello", "DESIGN", "SHOT", "MARKS", "state"]);
});

test("frames gives no more than has been played", async (t) => {
  const client = await startTestClient(t);
  await client.runCommand({ type: "fire", paused: true });
  await client.runCommand({ type: "step", seconds: 1 });
  assert.deepEqual(await fetchTicks(client, 100, 50), makeRange(100, 24));
  assert.deepEqual(await fetchTicks(client, 200, 50), []);
});

test("frames gives the whole of a shot that was reset", async (t) => {
  const client = await startTestClient(t);
  await client.runCommand({ type: "fire", paused: true });
  await client.runCommand({ type: "step", seconds: 1 });
  await client.runCommand({ type: "reset" });
  assert.deepEqual(await fetchTicks(client, 120, 8), makeRange(120, 8));
});

test("a viewer more than 60 frames behind skips to the live ones", async (t) => {
  const client = await startTestClient(t);
  await client.runCommand({ type: "fire", paused: true });
  assert.deepEqual(
    collectTicks(await client.exchangeMessages({ type: "step", seconds: 2 })),
    makeRange(240, 4),
  );
});

test("the result says when the gate has been broken, and not before", async (t) => {
  const client = await startTestClient(t);
  while (client.state.damage.gate < 100) {
    await client.runCommand({ type: "reset" });
    const { damage, panels } = await fireAndSkipToImpact(client);
    assert.equal(panels.verdict.heading, damage.gate === 100 ? "Result: broken." : "Result.");
  }
});

test("a shot that breaks the gate is not told to turn toward the selected tower", async (t) => {
  const client = await startTestClient(t);
  await client.runCommand({ type: "target", target: "tower" });
  while (client.state.damage.gate < 100) {
    await client.runCommand({ type: "reset" });
    const { damage, panels } = await fireAndSkipToImpact(client);
    assert.match(panels.verdict.text, damage.gate === 100 ? /^Leaves at [^:]*$/ : /so traverse/);
  }
});
