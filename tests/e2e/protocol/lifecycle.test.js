// Daemon startup, startup errors and shutdown.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { getProgramPath, makeTempDirectory, watchDaemon } from "../support/daemon.js";
import { startTestDaemon } from "./fixtures.js";

// The hexadecimal encodings in /proc/net/tcp.
const LISTENING = "0A";
const LOOPBACK = "0100007F";

function listListeningAddresses(port) {
  const tables = ["/proc/net/tcp", "/proc/net/tcp6"].filter((table) => existsSync(table));
  const rows = tables.flatMap((table) => readFileSync(table, "utf8").trim().split("\n").slice(1));
  const addresses = [];
  for (const row of rows) {
    const [, local, , state] = row.trim().split(/\s+/);
    const [address, hexPort] = local.split(":");
    if (state === LISTENING && parseInt(hexPort, 16) === port) addresses.push(address);
  }
  return addresses;
}

function assertFailsInOneLine(args, expectedText) {
  const run = spawnSync(getProgramPath("trebuchetd"), args, { encoding: "utf8", timeout: 10_000 });
  assert.ok(run.status > 0, `It ended with ${run.status ?? run.signal}`);
  assert.equal(run.stdout, "");
  assert.match(run.stderr, /^trebuchetd: .+\n$/);
  assert.ok(run.stderr.includes(expectedText), run.stderr);
}

const LINUX_ONLY = { skip: process.platform !== "linux" };

test("by default the daemon listens on loopback alone", LINUX_ONLY, async (t) => {
  const daemon = await startTestDaemon(t);
  assert.equal(daemon.url, `http://127.0.0.1:${daemon.port}`);
  assert.deepEqual(listListeningAddresses(daemon.port), [LOOPBACK]);
});

test("a port that is taken is a one-line error", async (t) => {
  const port = String((await startTestDaemon(t)).port);
  assertFailsInOneLine(["--port", port], port);
});

test("a second daemon on the default data directory names the first, and does not start", async (t) => {
  const env = { ...process.env, XDG_STATE_HOME: makeTempDirectory() };
  const runDaemon = (...args) =>
    spawnSync(getProgramPath("trebuchetd"), args, { env, encoding: "utf8", timeout: 10_000 });
  const first = await watchDaemon(spawn(getProgramPath("trebuchetd"), ["--port", "0"], { env }));
  t.after(() => first.kill());

  const { status, stderr } = runDaemon("--port", "0");
  assert.equal(status, 1);
  for (const expected of ["another daemon", `${first.url}/r/home`, `kill ${first.pid}`, "--data"])
    assert.ok(stderr.includes(expected), stderr);
  assert.deepEqual(readdirSync(env.XDG_STATE_HOME), ["trebuchet"]);

  assert.equal(runDaemon("url").stdout, `${first.url}\n`);
  await first.kill();
  assert.match(runDaemon("url").stderr, /No daemon is using/);
});

const BAD_FLAGS = [
  ["an unknown flag", ["--loud"], "--loud"],
  ["a prefix of several flags", ["--max", "5"], "--max"],
  ["a size with a unit", ["--max-data", "4GB"], "megabytes"],
  ["an unknown subcommand", ["serve"], "serve"],
  ["a flag with no value", ["--host"], "--host"],
  ["a port that is not a number", ["--port", "80x"], "--port"],
  ["a port that is too high", ["--port", "65536"], "--port"],
  ["a negative port", ["--port", "-1"], "--port"],
  ["a public URL with no scheme", ["--public-url", "siege.example"], "--public-url"],
  ["a missing web root", ["--web-root", "no-such-directory"], "no-such-directory"],
];

for (const [description, args, expectedText] of BAD_FLAGS) {
  test(`${description} is a one-line error`, () => {
    assertFailsInOneLine(["--port", "0", ...args], expectedText);
  });
}

test("SIGTERM closes every socket with 1001, and the daemon exits with 0", async (t) => {
  const daemon = await startTestDaemon(t);
  const idle = await daemon.join("idle");
  const busy = await daemon.join("busy");
  await busy.runCommand({ type: "fire" });
  await assert.doesNotReject(daemon.stop());
  assert.equal(await idle.waitForClose(), 1001);
  assert.equal(await busy.waitForClose(), 1001);
});
