// The documented limits, with low values. A trusted loopback proxy simulates other addresses.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { waitUntil } from "../support/daemon.js";
import { startClass } from "./classroom.js";
import { collectFrames } from "./client.js";
import {
  assertRejected,
  fireAndSkipToImpact,
  makeRange,
  readMetric,
  ROOM,
  SLOW_ANALYSIS,
  SMALL_MACHINE,
  startTestDaemon,
} from "./fixtures.js";

const makeProxyOptions = (address) => ({ headers: { "X-Forwarded-For": address } });
const [FIRST_NETWORK, SECOND_NETWORK] = [
  makeProxyOptions("192.0.2.1"),
  makeProxyOptions("192.0.2.2"),
];
const startProxiedDaemon = (t, ...args) => startTestDaemon(t, "--proxy", "127.0.0.0/8", ...args);

test("connections per address are limited, with a close reason", async (t) => {
  const daemon = await startProxiedDaemon(t, "--max-per-address", "3");
  const viewers = await Promise.all(makeRange(0, 3).map(() => daemon.join(ROOM, FIRST_NETWORK)));
  await assert.rejects(
    daemon.join(ROOM, FIRST_NETWORK),
    /Closed with 1013 \(Your network has 3 connections/,
  );
  assertRejected(await daemon.request("/healthz", FIRST_NETWORK), 429, "too_many");
  assertRejected(
    await daemon.request("/healthz", makeProxyOptions("192.0.2.9, 192.0.2.1")),
    429,
    "too_many",
  );
  await daemon.join(ROOM, SECOND_NETWORK);

  await viewers[0].close();
  await waitUntil(async () => (await daemon.request("/healthz", FIRST_NETWORK)).status === 200);
});

test("an IPv6 network counts as one address", async (t) => {
  const daemon = await startProxiedDaemon(t, "--max-per-address", "1");
  await daemon.join(ROOM, makeProxyOptions("2001:db8:0:1::1"));
  await assert.rejects(daemon.join(ROOM, makeProxyOptions("2001:db8:0:1::2")), /1013/);
  await daemon.join(ROOM, makeProxyOptions("2001:db8:0:2::1"));
});

test("a forwarded address is trusted only from the proxy", async (t) => {
  for (const args of [[], ["--proxy", "127.0.0.2/31"]]) {
    const daemon = await startTestDaemon(t, "--max-per-address", "1", ...args);
    await daemon.join(ROOM, FIRST_NETWORK);
    await assert.rejects(daemon.join(ROOM, SECOND_NETWORK), /1013/);
  }
});

test("out of connections, the daemon rejects more, serves those it has, and recovers", async (t) => {
  const daemon = await startTestDaemon(t, "--max-connections", "4");
  const viewer = await daemon.join();
  const openSocket = () =>
    connect(daemon.port, "127.0.0.1")
      .on("error", () => {})
      .resume();
  const others = await Promise.all(makeRange(0, 3).map(() => daemon.join()));
  assertRejected(await daemon.request("/healthz"), 503, "full");
  const flood = makeRange(0, 400).map(openSocket);
  await once(flood.at(-1), "close");
  assert.equal((await fireAndSkipToImpact(viewer)).phase, "impact");

  for (const socket of flood) socket.destroy();
  await others[0].close();
  await waitUntil(() =>
    daemon.request("/healthz").then(
      ({ status }) => status === 200,
      () => false,
    ),
  );
  assert.equal(daemon.getLog().trim().split("\n").length, 1);
});

test("a full daemon evicts an empty room without data loss, and otherwise rejects the request", async (t) => {
  const daemon = await startTestDaemon(t, "--max-rooms", "2");
  await daemon.runCommand("left", { type: "target", target: "wall" });
  const first = await daemon.join("first");
  // Succeeds once the room "left" is saved and evicted.
  await waitUntil(() => daemon.join("second").catch(() => null));
  assertRejected(await daemon.request("/r/third/state"), 503, "full");
  await assert.rejects(daemon.join("third"), /Closed with 1013 \(The server has no room/);

  await first.close();
  assert.equal((await waitUntil(() => daemon.join("left").catch(() => null))).state.target, "wall");
});

test("one address cannot take every room", async (t) => {
  const daemon = await startProxiedDaemon(t, "--max-per-address", "3", "--max-rooms", "4");
  const postCommand = (room, command, clientOptions) =>
    daemon.request(`/r/${room}/command`, {
      method: "POST",
      body: JSON.stringify(command),
      ...clientOptions,
    });
  for (const room of ["a", "b", "c"])
    assert.equal((await postCommand(room, { type: "fire" }, FIRST_NETWORK)).status, 200);
  assertRejected(await postCommand("d", { type: "fire" }, FIRST_NETWORK), 429, "too_many");
  assert.equal((await postCommand("d", { type: "fire" }, SECOND_NETWORK)).status, 200);
});

// A flight of about 30 s, whose frames take 1.7 MB.
const LONG_SHOT = { preset: "loose", gravity: 0.5 };

test("over its memory share, an address is rejected more shots and nothing else", async (t) => {
  const daemon = await startProxiedDaemon(t, "--max-per-address", "20");
  const room = await startClass(daemon, LONG_SHOT);
  await room.teacher.runCommand({ type: "class", mode: "lab" });
  const pupils = await Promise.all(makeRange(0, 9).map((index) => room.join(`Pupil ${index}`)));
  const replies = [];
  for (const [index, pupil] of pupils.entries()) {
    await pupil.runCommand({ type: "config", values: { pin_angle: -52 - index } });
    replies.push(await pupil.sendCommand({ type: "fire" }));
  }
  assert.deepEqual([replies[0].type, replies.at(-1).code], ["done", "too_many"]);

  await pupils.at(-1).runCommand({ type: "config", values: { pin_angle: -50 } });
  await room.join("Newcomer");
  assert.equal((await daemon.request(`/r/${room.code}`)).status, 200);
  await (await room.enter(room.secret)).runCommand({ type: "class", hide: false });
  await (await daemon.join(ROOM, SECOND_NETWORK)).runCommand({ type: "fire" });

  for (const pupil of pupils) await pupil.runCommand({ type: "reset" });
  await pupils.at(-1).runCommand({ type: "fire" });
});

test("shots that are not playing use none of the share, and replay exactly", async (t) => {
  const daemon = await startTestDaemon(t, "--max-per-address", "20");
  const room = await startClass(daemon, { ...LONG_SHOT, release_scatter: 1 });
  await room.teacher.runCommand({ type: "class", mode: "lab" });
  const pupils = await Promise.all(makeRange(0, 13).map((index) => room.join(`Pupil ${index}`)));
  const fetchFrames = async (pupil) =>
    collectFrames(await pupil.exchangeMessages({ type: "frames", first: 3000, count: 4 }));
  const snapshots = [];
  for (const [index, pupil] of pupils.entries()) {
    await pupil.runCommand({ type: "config", values: { pin_angle: -52 - index } });
    await pupil.runCommand({ type: "fire", paused: true });
    const { stone, arc } = await pupil.runCommand({ type: "step", seconds: 27 });
    snapshots.push({ stone, arc, frames: await fetchFrames(pupil) });
  }
  // By now the first pupil's recordings have been evicted.
  const reconnected = await room.enter(pupils[0].token);
  const { stone, arc } = reconnected.state;
  assert.equal(snapshots[0].frames.length, 4);
  assert.deepEqual({ stone, arc, frames: await fetchFrames(reconnected) }, snapshots[0]);
  assert.equal((await reconnected.runCommand({ type: "step", seconds: 3600 })).phase, "impact");
});

test("an idle room is evicted, and reloads unchanged", async (t) => {
  const daemon = await startTestDaemon(t, "--idle", "1");
  await daemon.runCommand(ROOM, { type: "target", target: "wall" });
  assert.equal(await readMetric(daemon, "rooms"), 1);
  await waitUntil(async () => (await readMetric(daemon, "rooms")) === 0);
  assert.equal((await daemon.getState(ROOM)).target, "wall");
});

test("one address cannot fill the store", async (t) => {
  const daemon = await startProxiedDaemon(t, "--max-per-address", "2");
  const viewer = await daemon.join(ROOM, FIRST_NETWORK);
  await viewer.runCommand({ type: "config", values: SMALL_MACHINE });
  let shotCount = 0;
  for (; (await viewer.sendCommand({ type: "fire" })).type === "done"; shotCount++)
    await viewer.runCommand({ type: "reset" });
  // The room is the 20th stored item.
  assert.deepEqual([shotCount, viewer.getLatest("error").code], [19, "too_many"]);
  assertRejected(
    await daemon.request("/classes", { method: "POST", body: "", ...FIRST_NETWORK }),
    429,
    "too_many",
  );
  await (await daemon.join(ROOM, SECOND_NETWORK)).runCommand({ type: "fire" });
});

test("a shot too slow to compute between broadcasts is rejected, and changes nothing", async (t) => {
  const viewer = await (await startTestDaemon(t)).join();
  const { config } = viewer.state;
  const values = { ...SLOW_ANALYSIS.config.values, arm_inertia: 1e7 };
  assert.match(
    (await viewer.sendCommand({ ...SLOW_ANALYSIS.config, values })).message,
    /too many for a shared room/,
  );
  assert.deepEqual(viewer.state.config, config);
});

test("a slider that is dragged as fast as it is answered meets no limit", async (t) => {
  const viewer = await (await startTestDaemon(t, "--max-per-address", "2")).join();
  for (const i of makeRange(0, 600))
    await viewer.runCommand({ type: "config", values: { pin_angle: -i / 20 }, fit: true });
  assert.equal(viewer.state.config.pin_angle, -599 / 20);
});

test("a daemon with --letters generates only those prefixes, and rejects other names", async (t) => {
  const daemon = await startTestDaemon(t, "--letters", "k7");
  for (let i = 0; i < 8; i++) {
    assert.match((await daemon.request("/")).headers.location, /^\/r\/[k7]/);
    assert.match((await startClass(daemon)).code, /^[K7]/);
  }
  assert.equal((await daemon.request("/r/Keep/state")).status, 200);
  for (const path of ["", "/state"])
    assertRejected(await daemon.request(`/r/moat${path}`), 421, "wrong_daemon");
  await assert.rejects(daemon.join("moat"), /421/);
});

test("no other site may frame the viewer, unless it is named", async (t) => {
  const getSecurityPolicy = async (...args) =>
    (await (await startTestDaemon(t, ...args)).request(`/r/${ROOM}`)).headers[
      "content-security-policy"
    ];
  assert.match(await getSecurityPolicy(), /^default-src 'self';.*frame-ancestors 'none'$/);
  assert.match(
    await getSecurityPolicy("--embed-in", "https://a.example/, https://b.example"),
    /frame-ancestors https:\/\/a\.example +https:\/\/b\.example$/,
  );
  await assert.rejects(
    getSecurityPolicy("--embed-in", "https://a.example; script-src *"),
    /--embed-in/,
  );
});
