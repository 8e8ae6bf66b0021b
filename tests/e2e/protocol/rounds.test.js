// A class's leaderboard, rounds, guesses and roster.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addCleanup, makeTempDirectory, startDaemon } from "../support/daemon.js";
import {
  getPageText,
  getTableRecords,
  getTableRows,
  makeClassHandle,
  openPage,
  readCsv,
  startClass,
  syncState,
} from "./classroom.js";
import {
  addClientMethods,
  fireAndSkipToImpact,
  getCliResult,
  SMALL_MACHINE,
  startTestDaemon,
} from "./fixtures.js";

async function fireWith(client, values = {}) {
  await client.runCommand({ type: "reset" });
  await client.runCommand({ type: "config", values });
  return fireAndSkipToImpact(client);
}

async function startLab(daemon, design, settings, nicknames) {
  const room = await startClass(daemon, design);
  await room.teacher.runCommand({ type: "class", mode: "lab", ...settings });
  const pupils = [];
  for (const nickname of nicknames) pupils.push(await room.join(nickname));
  return { room, teacher: room.teacher, pupils };
}

/** Opens `page` on a new socket, which cannot have received an earlier version. */
const openTeacherPage = async (room, page) => openPage(await room.enter(room.secret), page);
const readBoard = async (room) => getTableRecords(await openTeacherPage(room, "board"));
const readLog = async (room) => readCsv((await room.get("shots.csv", room.secret)).text);

test("a hit outranks nearer misses, and the board agrees with each pupil's screen", async (t) => {
  const shots = {
    Near: { traverse: -9, counterweight_mass: 3100 },
    Hit: { traverse: -5, counterweight_mass: 3200 },
    Twin: { traverse: -9, counterweight_mass: 3100 },
  };
  const getDistance = (values) => {
    const [x, y, z] = getCliResult(values).impact_point;
    return Math.hypot(x - 150, y - 3, z + 24);
  };
  assert.ok(getDistance(shots.Near) < getDistance(shots.Hit));
  const { room, teacher, pupils } = await startLab(
    await startTestDaemon(t),
    {},
    {},
    Object.keys(shots),
  );
  await teacher.runCommand({ type: "target", target: "shields" });
  const verdicts = [];
  for (const [index, values] of Object.values(shots).entries())
    verdicts.push((await fireWith(pupils[index], values)).panels.verdict.kind === "hit");

  assert.deepEqual(verdicts, [false, true, false]);
  assert.deepEqual(
    (await readBoard(room)).map((row) => [row[""], row.Pupil, row.Result]),
    [
      ["1", "Hit", "hit"],
      ["2", "Near", "miss"],
      ["2", "Twin", "miss"],
    ],
  );
  const log = await readLog(room);
  assert.deepEqual(
    log.map((row) => [row.goal, row.on_target]),
    verdicts.map((isHit) => ["shields", String(isHit)]),
  );
  assert.ok(Math.abs(log[1]["miss (m)"] - getDistance(shots.Hit)) < 1e-9);
});

test("a finished round keeps its goal through lessons, new goals and a restart", async (t) => {
  const directory = makeTempDirectory();
  const before = await startTestDaemon(t, "--data", directory);
  const goal = Math.round(getCliResult({ pin_angle: -20 }, "loose").range);
  const { room, teacher, pupils } = await startLab(before, { preset: "loose" }, { goal }, [
    "Far",
    "Aimed",
  ]);
  await fireWith(pupils[0], { pin_angle: -52 });
  await fireWith(pupils[1], { pin_angle: -20 });
  const ranking = await readBoard(room);
  assert.deepEqual(
    ranking.map((row) => row.Pupil),
    ["Aimed", "Far"],
  );

  await teacher.runCommand({ type: "class", mode: "demo" });
  for (const lesson of ["pin", "none"]) {
    await teacher.runCommand({ type: "lesson", lesson });
    assert.deepEqual(await readBoard(room), ranking, lesson);
  }
  await teacher.runCommand({ type: "class", mode: "lab", goal: 190 });
  await fireWith(pupils[0], { pin_angle: -45 });
  await teacher.runCommand({ type: "class", goal: "none" });
  assert.equal((await syncState(pupils[0])).config.pin_angle, -45);
  await fireWith(pupils[0]);
  await before.stop();

  const log = await readLog(makeClassHandle(await startTestDaemon(t, "--data", directory), room));
  assert.deepEqual(
    log.map((row) => [row.round, row.goal, row["goal_distance (m)"]]),
    [
      ["1", "distance", String(goal)],
      ["1", "distance", String(goal)],
      ["2", "distance", "190"],
      ["3", "longest", ""],
    ],
  );
  assert.deepEqual(
    log.slice(0, 2).map((row) => row.on_target),
    ["false", "true"],
  );
});

test("the board and the log's page show the parameter that varies", async (t) => {
  const { room, pupils } = await startLab(await startTestDaemon(t), SMALL_MACHINE, {}, ["Ada"]);
  for (const mass of [3, 4, 5]) await fireWith(pupils[0], { counterweight_mass: mass });
  const getPlot = async () =>
    (await openTeacherPage(room, "board")).blocks.find(({ kind }) => kind === "plot");
  const plot = await getPlot();
  assert.match(plot.text, /Counterweight/);
  const dots = plot.shapes.filter((shape) => shape.shape === "dot");
  assert.equal(new Set(dots.map(({ points }) => points[0])).size, 3);
  assert.deepEqual(
    getTableRows(await openTeacherPage(room, "shots")).map((row) => row.slice(3, -1)),
    [["Counterweight"], ["5 kg"], ["4 kg"], ["3 kg"]],
  );
  await fireWith(pupils[0], { pin_angle: -20 });
  assert.match((await getPlot()).text, /pin/i);
});

test("a new nickname gets no shots in a limited round until the teacher agrees", async (t) => {
  const directory = makeTempDirectory();
  const before = await startTestDaemon(t, "--data", directory);
  const { room, pupils } = await startLab(before, SMALL_MACHINE, { shot_limit: 1 }, ["Ada", "Bo"]);
  await fireWith(pupils[0]);
  const { token } = await room.join("Ada again");
  await fireWith(pupils[1]);
  await before.stop();

  const reopened = makeClassHandle(await startTestDaemon(t, "--data", directory), room);
  const [latePupil, teacher] = [await reopened.enter(token), await reopened.enter(room.secret)];
  assert.match(
    (await latePupil.sendCommand({ type: "fire" })).message,
    /joined after this round began/,
  );
  const buttons = (await openPage(teacher, "board")).blocks.flatMap((block) => block.buttons ?? []);
  await teacher.runCommand(buttons.find(({ label }) => label === "Let them in").command);
  await fireWith(latePupil);

  const next = await reopened.join("Cy");
  await teacher.runCommand({ type: "class", new_round: true });
  await fireWith(next);
});

test("equal guesses share a rank, and a reset in flight still ranks them", async (t) => {
  const room = await startClass(await startTestDaemon(t), { preset: "loose" });
  await room.teacher.runCommand({ type: "class", guessing: true });
  for (const [nickname, distance] of Object.entries({ Ada: 200, Bo: 100, Cy: 200 }))
    await (await room.join(nickname)).runCommand({ type: "guess", distance });
  await room.teacher.runCommand({ type: "fire", paused: true });
  await room.teacher.runCommand({ type: "reset" });
  assert.deepEqual(
    getTableRecords(await openTeacherPage(room, "class")).map((row) => row[""] + row.Pupil),
    ["1Ada", "1Cy", "3Bo"],
  );
});

test("a lesson's answer is shown after a guessing round, and discards no guess", async (t) => {
  const room = await startClass(await startTestDaemon(t));
  const [pupil, projector] = [await room.join("Ada"), await room.enter(room.secret, true)];
  await room.teacher.runCommand({ type: "lesson", lesson: "pin" });
  await room.teacher.runCommand({ type: "class", guessing: true });
  await pupil.runCommand({ type: "guess", distance: 100 });
  for (const command of [{ type: "reveal" }, { type: "lesson", lesson: "none" }])
    assert.match((await room.teacher.sendCommand(command)).message, /^Guesses are in/);

  await fireAndSkipToImpact(room.teacher);
  await room.teacher.runCommand({ type: "reveal" });
  const isRevealPage = ({ page, blocks }) =>
    page === "lessons" && blocks.some(({ kind }) => kind === "plot");
  for (const client of [pupil, projector]) await client.waitFor(isRevealPage);
  assert.notEqual(pupil.state.prediction, null);
});

test("a lesson lists a shot that was reset, or in the air at a kill", async (t) => {
  const directory = makeTempDirectory();
  const before = addClientMethods(await startDaemon("--data", directory));
  addCleanup(t, () => before.kill());
  const player = await before.join();
  await player.runCommand({ type: "lesson", lesson: "pin" });
  for (const pin of [-20, -30]) {
    await player.runCommand({ type: "reset" });
    await player.runCommand({ type: "config", values: { pin_angle: pin } });
    await player.runCommand({ type: "fire", paused: true });
  }
  await startClass(before); // Writes are in order, so the shot is stored once this is confirmed.
  await before.kill();

  for (let restart = 0; restart < 2; restart++) {
    const daemon = await startTestDaemon(t, "--data", directory);
    const client = await daemon.join();
    assert.equal(client.state.lesson.shots, 2);
    assert.match(String(getTableRows(await openPage(client, "lessons"))), /20°.*30°|30°.*20°/);
    await client.runCommand({ type: "config", values: { pin_angle: -40 - restart } });
    await daemon.stop();
  }
});

test("a removed pupil is told, at once or on their return", async (t) => {
  const daemon = await startTestDaemon(t);
  const room = await startClass(daemon);
  const pupil = await room.join("Ada");
  await room.teacher.runCommand({ type: "pupil", pupil: pupil.id, remove: true });
  await syncState(pupil);
  const { role, removed, notice } = pupil.getLatest("seat");
  assert.deepEqual(
    [role, removed, notice],
    ["visitor", true, "The teacher has removed you from this class."],
  );

  const reconnected = await daemon.join(room.code);
  assert.equal(
    (await reconnected.sendCommand({ type: "enter", token: pupil.token })).code,
    "unknown_caller",
  );
  await reconnected.waitFor(
    (message) => message.type === "page" && /removed you/.test(getPageText(message)),
  );
});

test("a nickname must be visible, and is visually distinct from the others", async (t) => {
  const daemon = await startTestDaemon(t);
  const room = await startClass(daemon);
  for (const nickname of ["Zoë", "Straße", "Σοφία", "Al B"]) await room.join(nickname);
  const visitor = await daemon.join(room.code);
  const rejections = {
    "already called": [
      "ZOË",
      "Zoe\u0308",
      "Z\u200boë",
      "Zo\u200dë",
      "Zoë\u00ad",
      "Zoë\ufe0f",
      "Ｚoë",
      "STRASSE",
      "ΣΟΦΊΑ",
      "Al \u200c B",
      "\u2060 Al\u00a0B",
    ],
    "can be seen": ["\u3164", "\u200d", "\u0301", "\uffa0 \u115f", "A\u202eB"],
    "Type a nickname": ["\u2800", "\u200b", " "],
    "calls the teacher": ["THE\u00a0TEA\u200cCHER"],
  };
  for (const [reason, nicknames] of Object.entries(rejections)) {
    for (const nickname of nicknames) {
      const { message } = await visitor.sendCommand({ type: "join", nickname });
      assert.match(message ?? "accepted", new RegExp(reason), escape(nickname));
    }
  }
  for (const nickname of ["Zoe", "AlB", "👩\u200d🔬", "علی\u200cرضا", "प्रिया"])
    assert.equal((await room.join(nickname)).getLatest("seat").nickname, nickname);
  assert.equal((await room.join("Rene\u0301e")).getLatest("seat").nickname, "Ren\u00e9e");
});
