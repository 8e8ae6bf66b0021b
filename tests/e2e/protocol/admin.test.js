// The admin subcommands, with the daemon running and stopped.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { getProgramPath, makeTempDirectory, ROOT, waitUntil } from "../support/daemon.js";
import { getTableRows, makeClassHandle, openPage, readCsv, startClass } from "./classroom.js";
import { fireAndSkipToImpact, startTestDaemon } from "./fixtures.js";

const runDaemon = (args, env) =>
  spawnSync(getProgramPath("trebuchetd"), args, {
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
const runSql = (directory, input) =>
  execFileSync("sqlite3", ["-cmd", ".timeout 5000", join(directory, "trebuchet.db")], {
    input,
    encoding: "utf8",
  });

function runSubcommand(directory, ...args) {
  const { status, stdout, stderr } = runDaemon(args, { TREBUCHET_DATA: directory });
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

const listRooms = (directory) =>
  runSubcommand(directory, "rooms")
    .split("\n")
    .slice(1)
    .map((line) => line.split(/ +/).slice(0, 4).join(" "))
    .sort();

/** Starts a daemon that has a room with one shot, and a class with one pupil. */
async function startPopulatedDaemon(t) {
  const directory = makeTempDirectory();
  const daemon = await startTestDaemon(t, "--data", directory);
  const [viewer, room] = [await daemon.join("keep"), await startClass(daemon)];
  await room.join("Ada");
  await fireAndSkipToImpact(viewer);
  return { directory, daemon, viewer, room };
}

for (const isRunning of [true, false]) {
  test(`rooms are listed, deleted and given new links, with the daemon ${isRunning ? "running" : "stopped"}`, async (t) => {
    const { directory, daemon, viewer, room } = await startPopulatedDaemon(t);
    if (!isRunning) await daemon.stop();
    assert.deepEqual(listRooms(directory), [`${room.code} class 1 0`, "keep room 0 1"]);
    assert.equal(runSubcommand(directory, "delete", "keep"), "Deleted keep.");
    const [, secret] = runSubcommand(directory, "new-link", room.code.toLowerCase()).match(
      /^\/r\/.{7}\/board#key=(\w+)$/,
    );
    await waitUntil(() => listRooms(directory).length === 1);
    for (const args of [
      ["delete", "nowhere"],
      ["new-link", "222-BBB"],
      ["new-link", "home"],
    ]) {
      assert.match(
        runDaemon([...args, "--data", directory]).stderr,
        /^trebuchetd: There is no (room or )?class/,
      );
    }
    await Promise.all([viewer.waitForClose(), room.teacher.waitForClose()]);

    const after = isRunning ? daemon : await startTestDaemon(t, "--data", directory);
    assert.equal(
      (await waitUntil(() => after.join("keep").catch(() => null))).state.damage.gate,
      0,
    );
    const getStatus = async (token) =>
      (await makeClassHandle(after, room).get("state", token)).status;
    assert.deepEqual([await getStatus(room.secret), await getStatus(secret)], [401, 200]);
  });
}

test("a backup of a running daemon restores everything, and replaces no file", async (t) => {
  const { directory, room } = await startPopulatedDaemon(t);
  const [copy, restored] = [join(makeTempDirectory(), "copy.db"), makeTempDirectory()];
  runSubcommand(directory, "backup", copy);
  assert.match(runDaemon(["backup", copy, "--data", directory]).stderr, /already exists/);
  assert.match(runSubcommand(restored, "restore", copy), /Rooms and classes: 2\./);
  const daemon = await startTestDaemon(t, "--data", restored);
  assert.ok((await daemon.getState("keep")).damage.gate > 0);
  assert.equal((await makeClassHandle(daemon, room).get("state", room.secret)).status, 200);
});

test("old rooms are deleted only with --keep, which users are then shown", async (t) => {
  const { directory, daemon, room } = await startPopulatedDaemon(t);
  assert.doesNotMatch(room.teacher.hello.fine_print, /deletes/);
  await daemon.stop();
  runSql(directory, "UPDATE venues SET changed = changed - 86400 * iif(name = 'keep', 31, 29)");

  const defaultDaemon = await startTestDaemon(t, "--data", directory, "--idle", "1");
  await makeClassHandle(defaultDaemon, room).get("state", room.secret);
  // Eviction shows that a maintenance pass has run.
  await waitUntil(async () =>
    /^trebuchet_rooms 0$/m.test((await defaultDaemon.request("/metrics")).text),
  );
  await defaultDaemon.stop();
  assert.equal(listRooms(directory).length, 2);

  const expiringDaemon = await startTestDaemon(t, "--data", directory, "--keep", "30");
  await waitUntil(() => listRooms(directory).length < 2);
  assert.deepEqual(listRooms(directory), [`${room.code} class 1 0`]);
  assert.match(
    (await expiringDaemon.join()).hello.fine_print,
    /deletes rooms and classes after 30 days/,
  );
});

test("check succeeds only while a daemon answers, and a flag overrides the environment", async (t) => {
  const daemon = await startTestDaemon(t);
  const port = String(daemon.port);
  assert.equal(runDaemon(["check"], { TREBUCHET_PORT: port, TREBUCHET_HOST: "" }).status, 0);
  assert.equal(runDaemon(["check", "--port", port], { TREBUCHET_PORT: "1" }).status, 0);
  assert.match(runDaemon(["check"], { TREBUCHET_PORT: "http" }).stderr, /TREBUCHET_PORT is "http"/);
  await daemon.stop();
  assert.equal(runDaemon(["check", "--port", port]).status, 1);
});

test("a database of format 1 loads completely", async (t) => {
  const directory = makeTempDirectory();
  const dump = readFileSync(join(ROOT, "tests/data/store-1.sql"), "utf8");
  const [, code, secret, token] = dump.match(/-- class (\S+), teacher (\w+), pupil (\w+)/);
  runSql(directory, dump);
  const daemon = await startTestDaemon(t, "--data", directory);
  const { config, damage, target, opened } = await daemon.getState("keep");
  assert.deepEqual(
    [config.sling_length, target, opened, damage.gate > 0],
    [7.5, "wall", true, true],
  );

  const room = makeClassHandle(daemon, { code, secret });
  const pupil = await room.enter(token);
  assert.deepEqual(
    [pupil.state.config.pin_angle, pupil.state.lesson.title, pupil.state.prediction],
    [-40, "Only the pin", null],
  );
  assert.equal(getTableRows(await openPage(pupil, "lessons")).length, 2);
  assert.deepEqual(
    readCsv((await room.get("shots.csv", secret)).text).map(({ who }) => who),
    ["Ada"],
  );
});
