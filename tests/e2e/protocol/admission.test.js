// Connection limits reject only the connections in excess.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { getProgramPath, makeTempDirectory, watchDaemon } from "../support/daemon.js";
import { addClientMethods, makeRange, ROOM, startTestDaemon } from "./fixtures.js";

/** Opens `count` TCP connections before any sends a request, and counts the admitted ones. */
async function joinInBurst(daemon, count, headers = {}) {
  const sockets = makeRange(0, count + 5).map(() => connect(daemon.port, "127.0.0.1"));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  const idleSockets = sockets.splice(0, 5); // Models a browser's preconnected sockets.
  const results = await Promise.allSettled(
    sockets.map((socket) => daemon.join(ROOM, { headers, createConnection: () => socket })),
  );
  for (const socket of idleSockets) socket.destroy();
  const rejections = results.filter(({ status }) => status === "rejected");
  return {
    admittedCount: count - rejections.length,
    reasons: rejections.map(({ reason }) => reason.message),
  };
}

const LIMITS = [
  ["--max-connections", ["--max-connections", "200"], /1013 \(The server has as many visitors/],
  ["--max-per-address", ["--max-per-address", "200"], /1013 \(Your network has 200 connections/],
  [
    "--max-per-address behind a proxy",
    ["--max-per-address", "200", "--proxy", "127.0.0.1"],
    /1013 \(Your network has 200 connections/,
  ],
];

for (const [name, args, expectedReason] of LIMITS) {
  test(`a burst of 205 admits 200 under ${name}, and sends the rest the reason`, async (t) => {
    const daemon = await startTestDaemon(t, ...args);
    const headers = { "X-Forwarded-For": "192.0.2.1" };
    const { admittedCount, reasons } = await joinInBurst(daemon, 205, headers);
    assert.equal(admittedCount, 200);
    for (const reason of reasons) assert.match(reason, expectedReason);
  });
}

test("a request that has been answered no longer counts, even if its client stays connected", async (t) => {
  const daemon = await startTestDaemon(t, "--max-connections", "1");
  const socket = connect({ host: "127.0.0.1", port: daemon.port, allowHalfOpen: true });
  t.after(() => socket.destroy());
  socket.write("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
  await once(socket.resume(), "end");
  assert.equal((await daemon.request("/healthz")).status, 200);
});

function startWithDescriptorLimit(limit) {
  const script = `ulimit -n ${limit}; exec "$0" --port 0 --data "$1"`;
  return watchDaemon(
    spawn("sh", ["-c", script, getProgramPath("trebuchetd"), makeTempDirectory()]),
  );
}

test("with too few file descriptors the daemon does not start, and says what to raise", async () => {
  await assert.rejects(
    startWithDescriptorLimit(64).then((daemon) => daemon.stop()),
    /The limit on open files is 64, .*ulimit -n/,
  );
});

test("with few file descriptors it admits as many connections as it reports", async (t) => {
  const daemon = addClientMethods(await startWithDescriptorLimit(256));
  t.after(() => daemon.stop());
  const { admittedCount } = await joinInBurst(daemon, 100);
  assert.match(daemon.getLog(), new RegExp(`256, allows only ${admittedCount} connections`));
});
