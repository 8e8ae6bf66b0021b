// The cups and bales in MARKS follow the room's design and target, and fall when they are struck.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startClass, syncState } from "./classroom.js";
import { fireAndSkipToImpact, startTestClient, startTestDaemon } from "./fixtures.js";

function getProps(client) {
  return client.getLatest("MARKS").props;
}

function describeProps(client) {
  const labels = getProps(client).map(({ kind, position }) => `${kind} at ${position[0]}`);
  return [...new Set(labels)];
}

function getStrikingShots(client) {
  return [...new Set(getProps(client).map(({ shot }) => shot))].filter((shot) => shot > 0);
}

test("props follow the design and the typed distance, and only a hit knocks them down", async (t) => {
  const client = await startTestClient(t);
  assert.deepEqual(describeProps(client), []);
  await client.runCommand({ type: "config", preset: "pumpkin" });
  assert.deepEqual(describeProps(client), ["bale at 40"]); // Lines are 10 m apart.
  await client.runCommand({ type: "config", preset: "desk" });
  assert.deepEqual(describeProps(client), ["cup at 4"]); // Lines are 1 m apart.
  await client.runCommand({ type: "target", distance: 2.5 });
  assert.deepEqual(describeProps(client), ["cup at 2.5"]);

  const { result } = await fireAndSkipToImpact(client);
  assert.deepEqual(getStrikingShots(client), []);
  await client.runCommand({ type: "reset" });
  await client.runCommand({ type: "target", distance: result.range });
  await fireAndSkipToImpact(client);
  assert.deepEqual(getStrikingShots(client), [2]);
  const times = getProps(client).flatMap(({ shot, strikeTime }) => (shot ? [strikeTime] : []));
  // The ball falls the 0.36 m of the stack in under 0.2 s.
  assert.ok(Math.abs(Math.min(...times) - result.end_time) < 0.2);

  await client.runCommand({ type: "reset" });
  await client.runCommand({ type: "config", preset: "stormwind" });
  assert.deepEqual(describeProps(client), []);
});

test("a level has no stack that could be taken for its goal", async (t) => {
  const client = await startTestClient(t);
  await client.runCommand({ type: "config", preset: "garden" });
  assert.equal(getProps(client).length, 6);
  await client.runCommand({ type: "level", level: "crosswind" });
  assert.equal(getProps(client).length, 0);
  await client.runCommand({ type: "level", level: "none" });
  assert.equal(getProps(client).length, 6);
});

test("props do not reveal a hidden shot's hit before it lands", async (t) => {
  const { teacher, join } = await startClass(await startTestDaemon(t));
  const { prediction } = await teacher.runCommand({ type: "config", preset: "desk" });
  await teacher.runCommand({ type: "target", distance: prediction.range });
  await teacher.runCommand({ type: "class", hide: true });
  const pupil = await join("Ada");
  await teacher.runCommand({ type: "fire", paused: true });
  await syncState(pupil);
  assert.equal(getProps(pupil).length, 6);
  assert.deepEqual(getStrikingShots(pupil), []);

  await teacher.runCommand({ type: "step", seconds: 30 });
  await syncState(pupil);
  assert.equal(getStrikingShots(pupil).length, 1);
});
