// The shot log.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fireAndAwaitImpact, readCsv, startClass } from "./classroom.js";
import { fireAndSkipToImpact, getCliResult, ROOM, startTestDaemon } from "./fixtures.js";

const readLog = async (daemon) => readCsv((await daemon.request(`/r/${ROOM}/shots.csv`)).text);

test("a row says who fired what and when, with every digit and unit", async (t) => {
  const daemon = await startTestDaemon(t);
  const client = await daemon.join();
  const values = { sling_length: 7.123456789012345, seed: 77, wind_speed: 3 };
  await client.runCommand({ type: "config", values });
  const { config } = await fireAndSkipToImpact(client);

  const response = await daemon.request(`/r/${ROOM}/shots.csv`);
  const [row, ...rest] = readCsv(response.text);
  const expected = getCliResult(values);
  assert.ok(response.text.startsWith("\ufeff") && rest.length === 0);
  assert.deepEqual(
    [row.who, row.engine, row.seed, row.hash],
    ["Viewer 1", client.hello.version, "77", expected.hash],
  );
  assert.deepEqual(
    [Number(row["range (m)"]), Number(row["sling_length (m)"])],
    [expected.range, values.sling_length],
  );
  assert.ok(Math.abs(Date.parse(`${row["time (UTC)"]}Z`) - Date.now()) < 60_000);
  const columns = Object.keys(row).map((name) => name.split(" ")[0]);
  assert.deepEqual(
    Object.keys(config).filter((key) => !columns.includes(key)),
    [],
  );
});

test("a shot is listed once it has landed or been reset, and not before", async (t) => {
  const daemon = await startTestDaemon(t);
  const client = await daemon.join();
  await client.runCommand({ type: "fire", paused: true });
  await client.runCommand({ type: "step", seconds: 3 });
  assert.equal((await readLog(daemon)).length, 0);
  await client.runCommand({ type: "reset" });
  await fireAndSkipToImpact(client);
  assert.equal((await readLog(daemon)).length, 2);
});

test("a row can be played again, which logs nothing, or its design loaded", async (t) => {
  const daemon = await startTestDaemon(t);
  const client = await daemon.join();
  const first = await fireAndSkipToImpact(client);
  await client.runCommand({ type: "config", preset: "garden" });
  await client.runCommand({ type: "replay", shot: 1 });
  const replayed = await client.runCommand({ type: "step", seconds: 60 });
  assert.deepEqual(
    [replayed.result, replayed.damage, replayed.preset],
    [first.result, first.damage, "garden"],
  );
  assert.equal((await readLog(daemon)).length, 1);
  assert.deepEqual((await client.runCommand({ type: "recall", shot: 1 })).config, first.config);
});

test("no nickname becomes a formula or breaks a row", async (t) => {
  const room = await startClass(await startTestDaemon(t));
  const formulas = ["=1+1", "+A1", "-2", "@SUM(A1)"];
  const plain = ['say "hi", ok', "<b>Zoë</b>", "a;b"];
  await room.teacher.runCommand({ type: "class", mode: "lab" });
  await Promise.all(
    [...formulas, ...plain].map(async (name) => fireAndAwaitImpact(await room.join(name))),
  );
  const names = readCsv((await room.get("shots.csv", room.secret)).text).map(({ who }) => who);
  assert.deepEqual(names.sort(), [...formulas.map((name) => `'${name}`), ...plain].sort());
});
