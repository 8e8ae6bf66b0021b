// The analyses, through the library, the command, HTTP and the socket.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Client } from "../e2e/protocol/client.js";
import { SLOW_ANALYSIS } from "../e2e/protocol/fixtures.js";
import { ROOT, startDaemon } from "../e2e/support/daemon.js";
import { benchInterfaces } from "./analyses.js";
import { getPercentile, printHeading, reportResult, timeIterations } from "./report.js";

const measureMedian = async (count, action) =>
  getPercentile(await timeIterations(count, action), 0.5);

function benchDial() {
  printHeading("A dial of 521 pins, through the library (median of 1001)");
  const output = execFileSync(join(ROOT, "build/tests/bench_engine"), ["dial"], {
    encoding: "utf8",
  });
  for (const line of output.trim().split("\n")) {
    const { name, median: time, p99, singly } = JSON.parse(line);
    const baseline =
      singly > 0 ? `; ${Math.round(singly / time)} times as fast as single shots` : "";
    reportResult(name, time, "ms", { max: 1, note: `p99 ${p99.toFixed(2)} ms${baseline}` });
  }
}

function benchTiming() {
  printHeading("Judging whether a throw is near its best angle, on the main thread (median of 11)");
  const output = execFileSync(join(ROOT, "build/tests/bench_engine"), ["timing"], {
    encoding: "utf8",
  });
  for (const line of output.trim().split("\n")) {
    const { name, median: time } = JSON.parse(line);
    reportResult(name, time, "ms", { max: 0.1 });
  }
}

async function benchPages(daemon) {
  printHeading("From a slider's move to the redrawn page, on the socket (median of 200)");
  const viewer = await Client.join(daemon.url, "pages");
  const waitForPage = () => viewer.waitFor(({ type }) => type === "page");
  for (const page of ["dial", "aim", "energy", "loads", "explore"]) {
    viewer.socket.send(JSON.stringify({ type: "view", page }));
    await waitForPage();
    const time = await measureMedian(200, (iteration) => {
      viewer.socket.send(
        JSON.stringify({ type: "config", values: { counterweight_mass: 4100 + iteration } }),
      );
      return waitForPage();
    });
    reportResult(page, time, "ms");
  }
  await viewer.close();
}

/** Returns the longest interval between FRAMES messages of one shot in `room`, minus 33.3 [ms]. */
export async function measureMaxLateness(daemon, room) {
  const viewer = await Client.join(daemon.url, room);
  const arrivals = [];
  viewer.socket.on(
    "message",
    () => viewer.messages.at(-1).type === "FRAMES" && arrivals.push(performance.now()),
  );
  await viewer.runCommand({ type: "fire" });
  await viewer.waitForState(({ phase }) => phase === "impact");
  await viewer.close();
  return Math.max(...arrivals.slice(2).map((time, i) => time - arrivals[i + 1])) - 1000 / 30;
}

async function benchLateness(daemon) {
  printHeading("The latest frames of a shot, while eight other viewers keep every worker busy");
  const idleLateness = await measureMaxLateness(daemon, "quiet");
  await daemon.runCommand("slow", SLOW_ANALYSIS.config);
  const requesters = [];
  for (let i = 0; i < 8; i++) requesters.push(await Client.join(daemon.url, "slow"));
  for (const { socket } of requesters) {
    const sendRequest = () => socket.send(JSON.stringify(SLOW_ANALYSIS.request));
    socket.on("message", sendRequest);
    sendRequest();
  }
  reportResult("late by", await measureMaxLateness(daemon, "busy"), "ms", {
    note: `with idle workers: ${idleLateness.toFixed(2)} ms`,
  });
  await Promise.all(requesters.map((requester) => requester.close()));
}

export async function benchWorkshop() {
  benchDial();
  benchTiming();
  const daemon = await startDaemon();
  await benchInterfaces(daemon);
  await benchPages(daemon);
  await benchLateness(daemon);
  await daemon.stop();
}
