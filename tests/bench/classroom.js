// Benchmarks of a class: with a large shot log, and with many pupils.
import { execFileSync } from "node:child_process";
import { get } from "node:http";
import { once } from "node:events";
import { join } from "node:path";
import {
  fireAndAwaitImpact,
  makeAuthHeaders,
  makeClassHandle,
  openPage,
  startClass,
} from "../e2e/protocol/classroom.js";
import { addClientMethods, makeRange } from "../e2e/protocol/fixtures.js";
import { makeTempDirectory, sleep, startDaemon } from "../e2e/support/daemon.js";
import { benchClassSize } from "./class-size.js";
import { getPercentile, printHeading, reportResult, timeIterations } from "./report.js";
import { measureMaxLateness } from "./workshop.js";

const PUPIL_COUNT = 200;
const SHOT_COUNT = 100_000;

/** Fires one shot per pupil, then duplicates the rows in `directory` up to SHOT_COUNT. */
async function fillLog(directory) {
  const daemon = addClientMethods(await startDaemon("--data", directory));
  const room = await startClass(daemon);
  await room.teacher.runCommand({ type: "class", mode: "lab" });
  const joinAndFire = async (i) =>
    fireAndAwaitImpact(await room.join(`Pupil ${i}`), { pin_angle: -i / 7 });
  await Promise.all(makeRange(0, PUPIL_COUNT).map(joinAndFire));
  await daemon.stop();
  const input = `
    CREATE TEMP TABLE copies AS SELECT value AS shift FROM generate_series(${PUPIL_COUNT}, ${SHOT_COUNT - PUPIL_COUNT}, ${PUPIL_COUNT});
    INSERT INTO details SELECT id + shift, config, result FROM copies, details ORDER BY 1;
    INSERT INTO shots SELECT venue, number + shift, pupil, round, time, who, engine, outcome, distance,
      pin_angle, setting, x, y, z, details + shift FROM copies, shots ORDER BY 2;
    UPDATE documents SET json = '{"shots": ${SHOT_COUNT}}' WHERE name = 'log';`;
  execFileSync("sqlite3", [join(directory, "trebuchet.db")], { input });
  return room;
}

/** Downloads and discards the class's CSV, and returns its size in bytes. */
async function downloadFile(daemon, { code, secret }) {
  const [response] = await once(
    get(`${daemon.url}/r/${code}/shots.csv`, { headers: makeAuthHeaders(secret) }),
    "response",
  );
  await once(response.resume(), "end");
  return Number(response.headers["content-length"]);
}

async function benchLargeLog() {
  printHeading(`A class of ${PUPIL_COUNT} with ${SHOT_COUNT} shots in one round (median of 5)`);
  const directory = makeTempDirectory();
  const keys = await fillLog(directory);
  const daemon = addClientMethods(await startDaemon("--data", directory));
  const teacher = await makeClassHandle(daemon, keys).enter(keys.secret);
  const openBoard = () =>
    openPage(teacher, "board", ({ blocks }) => blocks[0].text.includes(`${SHOT_COUNT} shots`));
  const measureMedian = async (action) => getPercentile(await timeIterations(5, action), 0.5);
  const note = `${Math.round((await downloadFile(daemon, keys)) / 1e6)} MB`;
  reportResult("the board", await measureMedian(openBoard), "ms", { max: 1000 });
  reportResult(
    "the CSV, to its last byte",
    await measureMedian(() => downloadFile(daemon, keys)),
    "ms",
    {
      max: 1000,
      note,
    },
  );

  const idleLateness = await measureMaxLateness(daemon, "quiet");
  let isWatching = true;
  const watching = measureMaxLateness(daemon, "busy").finally(() => (isWatching = false));
  while (isWatching) await Promise.all([openBoard(), downloadFile(daemon, keys), sleep(10)]);
  reportResult("the latest frames meanwhile, late by", await watching, "ms", {
    max: 33,
    note: `otherwise: ${idleLateness.toFixed(1)} ms`,
  });
  await daemon.stop();
}

export async function benchClassroom() {
  await benchLargeLog();
  await benchClassSize();
}
