// Ten minutes of connection churn, to check that memory and descriptor counts stay constant.
import { readdirSync } from "node:fs";
import { openPage, startClass } from "../e2e/protocol/classroom.js";
import { addClientMethods, fireAndSkipToImpact, makeRange } from "../e2e/protocol/fixtures.js";
import { sleep, startDaemon } from "../e2e/support/daemon.js";
import { getPercentile, printHeading, readResidentBytes, reportResult } from "./report.js";

const DURATION_MINUTES = 10;

const SCENARIOS = [
  async function runPlayer(daemon, visitIndex) {
    const viewer = await daemon.join(`room-${visitIndex % 300}`);
    await viewer.runCommand({ type: "reset" });
    await viewer.runCommand({ type: "config", values: { pin_angle: -(visitIndex % 40) } });
    await openPage(viewer, ["dial", "energy", "shots"][visitIndex % 3]);
    await fireAndSkipToImpact(viewer);
    await viewer.close();
  },
  async function runDisconnectingClient(daemon, visitIndex) {
    const viewer = await daemon.join(`once-${visitIndex}`);
    await viewer.runCommand({ type: "fire" });
    viewer.socket.send('{"type":"analyse","analysis":"survey"}');
    viewer.tcp.resetAndDestroy();
  },
  async function runHttpClient(daemon, visitIndex) {
    for (const path of ["/", "/scene.bin", `/r/room-${visitIndex % 300}/shots.csv`, "/nowhere"])
      await daemon.request(path);
    await daemon.post("{ not a command");
  },
  async function runClass(daemon) {
    const room = await startClass(daemon);
    const pupils = await Promise.all(makeRange(0, 4).map((i) => room.join(`Pupil ${i}`)));
    await room.teacher.runCommand({ type: "class", mode: "lab" });
    await Promise.all(pupils.map(fireAndSkipToImpact));
    await openPage(room.teacher, "board");
    await room.teacher.runCommand({ type: "delete_class", code: room.code });
    await Promise.all([room.teacher, ...pupils].map((viewer) => viewer.close()));
  },
];

export async function benchSoak() {
  printHeading(`${DURATION_MINUTES} minutes of churn: each minute's median`);
  const daemon = addClientMethods(await startDaemon("--idle", "10", "--max-per-address", "10000"));
  const end = Date.now() + 60_000 * DURATION_MINUTES;
  const samples = [];
  const sampler = setInterval(
    () =>
      samples.push([
        readResidentBytes(daemon.pid) / 1e6,
        readdirSync(`/proc/${daemon.pid}/fd`).length,
      ]),
    1000,
  );
  let visitCount = 0;
  const repeatScenario = async (runScenario) => {
    while (Date.now() < end) await Promise.all([runScenario(daemon, ++visitCount), sleep(200)]);
  };
  await Promise.all(SCENARIOS.map(repeatScenario));
  clearInterval(sampler);
  await daemon.stop();

  for (const [column, name] of ["resident memory (MB)", "descriptors"].entries()) {
    const getMinuteSamples = (number) =>
      samples.slice(60 * number, 60 * (number + 1)).map((sample) => sample[column]);
    console.log(
      `  ${name}: ${makeRange(0, DURATION_MINUTES)
        .map((number) => Math.round(getPercentile(getMinuteSamples(number), 0.5)))
        .join(" ")}`,
    );
  }
  reportResult("visits", visitCount, "");
}
