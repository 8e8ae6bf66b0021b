// Commands on the WebSocket: ids, bursts, fragments and close codes.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { test } from "node:test";
import {
  getTypes,
  makeRange,
  MAX_COMMAND_BYTES,
  ROOM,
  startTestClient,
  startTestDaemon,
} from "./fixtures.js";

const isReply = (message) => message.type === "done" || message.type === "error";

function sendInOneWrite(client, commands) {
  client.tcp.cork();
  for (const command of commands) client.socket.send(JSON.stringify(command));
  client.tcp.uncork();
}

function sendInFragments(client, text, size) {
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += size) {
    const fin = start + size >= bytes.length;
    client.socket.send(bytes.subarray(start, start + size), { binary: false, fin });
  }
}

test("done repeats the id exactly", async (t) => {
  const client = await startTestClient(t);
  for (const id of [0, -1.5, Number.MAX_SAFE_INTEGER, "", "7", 'a "b"\n', "é".repeat(32)]) {
    client.socket.send(JSON.stringify({ type: "reset", id }));
    const done = await client.waitFor(isReply);
    assert.deepEqual(done, { type: "done", id, seq: client.state.seq, clock: done.clock });
  }
});

test("a command that arrives after it expires changes nothing", async (t) => {
  const client = await startTestClient(t);
  const { clock } = await client.sendCommand({ type: "ping" });
  assert.ok(clock >= client.hello.clock);
  assert.equal(
    (await client.sendCommand({ type: "fire", expires: clock - 0.001 })).code,
    "expired",
  );
  assert.equal((await client.sendCommand({ type: "fire", expires: "soon" })).code, "bad_value");
  assert.equal(client.state.shot, 0);
  assert.equal((await client.runCommand({ type: "fire", expires: clock + 3600 })).shot, 1);
});

test("a command with no id is executed and not answered", async (t) => {
  const client = await startTestClient(t);
  client.socket.send(JSON.stringify({ type: "target", target: "wall" }));
  const messages = await client.exchangeMessages({ type: "config" });
  assert.deepEqual(getTypes(messages), ["state", "done"]);
  assert.equal(client.state.target, "wall");
});

test("a burst in one TCP write is answered whole and in order", async (t) => {
  const client = await startTestClient(t);
  const isRefused = (id) => id % 7 === 3;
  const makeCommand = (id) =>
    isRefused(id) ? { type: "pause", id } : { type: "config", values: { seed: 1000 + id }, id };
  const ids = makeRange(0, 300);
  sendInOneWrite(client, ids.map(makeCommand));

  const replies = (await client.readThrough(({ id }) => id === 299)).filter(isReply);
  assert.deepEqual(
    replies.map(({ id, type }) => [id, type]),
    ids.map((id) => [id, isRefused(id) ? "error" : "done"]),
  );
  assert.equal(client.state.config.seed, 1299);
});

test("in a burst, each done still follows the state that it refers to", async (t) => {
  const client = await startTestClient(t);
  sendInOneWrite(
    client,
    makeRange(0, 50).map((id) => ({ type: "config", values: { seed: 1000 + id }, id })),
  );
  let newestState = 0;
  for (const { type, seq } of await client.readThrough(({ id }) => id === 49)) {
    if (type === "state") newestState = seq;
    if (type === "done") assert.ok(seq <= newestState, `done ${seq} after state ${newestState}`);
  }
});

test("each frames command in a burst gets its own frames", async (t) => {
  const client = await startTestClient(t);
  await client.runCommand({ type: "fire", paused: true });
  await client.runCommand({ type: "step", seconds: 1 });
  const starts = [0, 40, 80];
  sendInOneWrite(
    client,
    starts.map((first) => ({ type: "frames", first, count: 10, id: first })),
  );
  for (const start of starts) {
    const [{ type, first, frames }] = await client.readThrough(({ id }) => id === start);
    assert.deepEqual([type, first, frames?.length], ["FRAMES", start, 10]);
  }
});

test("a command may arrive in 1-byte fragments, even within a character", async (t) => {
  const client = await startTestClient(t);
  sendInFragments(client, '{"type":"config","values":{"pin_angle":"-30°"},"id":"θ"}', 1);
  const { type, id } = await client.waitFor(isReply);
  assert.deepEqual([type, id, client.state.config.pin_angle], ["done", "θ", -30]);
});

test("a command of exactly the maximum size is executed", async (t) => {
  const client = await startTestClient(t);
  client.socket.send('{"type":"fire","id":1}'.padStart(MAX_COMMAND_BYTES));
  assert.equal((await client.waitFor(isReply)).type, "done");
  assert.equal(client.state.shot, 1);
});

const FIRE = '{"type":"fire"}';
const OVERSIZED = FIRE.padEnd(MAX_COMMAND_BYTES + 1);
const NOT_UTF8 = Buffer.from('{"type":"fire","id":"\xff"}', "latin1");

const CLOSE_CASES = [
  [1009, "a command one byte over the limit", (client) => client.socket.send(OVERSIZED)],
  [
    1009,
    "an oversized command in small fragments",
    (client) => sendInFragments(client, OVERSIZED, 100),
  ],
  [1003, "a binary message", (client) => client.socket.send(FIRE, { binary: true })],
  [1007, "text that is not UTF-8", (client) => client.socket.send(NOT_UTF8, { binary: false })],
];

for (const [code, description, send] of CLOSE_CASES) {
  test(`${description} closes only its own socket, with ${code}`, async (t) => {
    const daemon = await startTestDaemon(t);
    const otherClient = await daemon.join();
    const client = await daemon.join();
    send(client);
    assert.equal(await client.waitForClose(), code);
    assert.equal((await daemon.getState(ROOM)).shot, 0);
    assert.equal((await otherClient.runCommand({ type: "fire" })).shot, 1);
  });
}

// If libwebsockets stopped calling the daemon's poll(), each event would scan every connection.
test("the daemon waits for its connections with epoll", async (t) => {
  const daemon = await startTestDaemon(t);
  await Promise.all(makeRange(0, 9).map(() => daemon.join()));
  const epoll = readdirSync(`/proc/${daemon.pid}/fd`).find(
    (name) => readlinkSync(`/proc/${daemon.pid}/fd/${name}`) === "anon_inode:[eventpoll]",
  );
  const watched = readFileSync(`/proc/${daemon.pid}/fdinfo/${epoll}`, "utf8").match(/^tfd:/gm);
  assert.ok(watched?.length >= 9, `${watched?.length} descriptors are watched`);
});
