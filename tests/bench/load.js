// Load with many viewers and many rooms, against a send() loop and a Node ws broadcaster.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { getProgramPath, makeTempDirectory, ROOT, stopProcess } from "../e2e/support/daemon.js";
import { printHeading, readCpuSeconds, readResidentBytes, reportResult } from "./report.js";

const VIEWER_COUNT = 4000;
const ROOM_COUNT = 10000;
const PLAYING_COUNT = 1000;
const ROUND_COUNT = 3;
const STEADY_SECONDS = 3;
const getToolPath = (name) => join(ROOT, "build/tests", name);

/** Runs `command` pinned to `core`, and returns the child process with a readLine() method. */
function runOnCore(core, ...command) {
  const script = 'ulimit -n 16384; exec taskset -c "$@"';
  const child = spawn("sh", ["-c", script, "sh", core, ...command]);
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const readLine = async () => {
    const { value, done } = await lines.next();
    if (done) throw new Error(`${command[0]} ended early. ${log}`);
    return value;
  };
  return Object.assign(child, { readLine });
}

async function startServer(command) {
  const server = runOnCore(0, ...command);
  const [port] = (await server.readLine()).match(/\d+$/);
  return { server, port, idleMemory: readResidentBytes(server.pid) };
}

/** Returns the CPU time [s] and memory [bytes] of `server` between "steady" and "over". */
async function measureSteadyPhase(server, generator) {
  await generator.readLine();
  const startCpu = readCpuSeconds(server.pid);
  const memory = readResidentBytes(server.pid);
  await generator.readLine();
  return { cpu: readCpuSeconds(server.pid) - startCpu, memory };
}

async function readDelivery(generator) {
  const { messages, skipped, lateness } = JSON.parse(await generator.readLine());
  return { messages, skipped, p99: lateness[1], worst: lateness[2] };
}

async function measureLoad(command, viewerCount, roomCount, seconds = STEADY_SECONDS) {
  const { server, port, idleMemory } = await startServer(command);
  const generator = runOnCore(
    1,
    getToolPath("load_generator"),
    port,
    viewerCount,
    roomCount,
    seconds,
  );
  const ended = once(generator, "exit");
  try {
    await generator.readLine();
    generator.stdin.end("\n");
    const { cpu, memory } = await measureSteadyPhase(server, generator);
    const delivery = await readDelivery(generator);
    await ended;
    return {
      ...delivery,
      perMessage: (1e6 * cpu) / delivery.messages,
      perViewer: (memory - idleMemory) / viewerCount / 1000,
      share: cpu / seconds,
      memory,
    };
  } finally {
    await stopProcess(server);
  }
}

const makeDaemonCommand = () => [
  getProgramPath("trebuchetd"),
  "--port",
  "0",
  "--data",
  makeTempDirectory(),
];
const makeBroadcasterCommand = (rate, frames) => [
  process.execPath,
  join(ROOT, "tests/bench/load/broadcaster.js"),
  rate,
  frames,
];

function reportDelivery({ skipped, p99, worst }, note = "") {
  reportResult("ticks not delivered", skipped, "", { max: 0 });
  reportResult("lateness, p99", p99, "ms", { max: 33, note: `worst ${worst} ms${note}` });
}

/**
 * Returns the median of ROUND_COUNT runs of the daemon, by its CPU time per message over that of
 * the bare send() loop just before it.
 */
async function measureAgainstSend() {
  const rounds = [];
  for (let round = 0; round < ROUND_COUNT; round++) {
    const send = await measureLoad([getToolPath("send_baseline"), VIEWER_COUNT], VIEWER_COUNT, 1);
    const daemon = await measureLoad(makeDaemonCommand(), VIEWER_COUNT, 1);
    rounds.push({ send, daemon, ratio: daemon.perMessage / send.perMessage });
  }
  rounds.sort((a, b) => a.ratio - b.ratio);
  return { ...rounds[ROUND_COUNT >> 1], ratios: rounds.map(({ ratio }) => ratio.toFixed(2)) };
}

export async function benchLoad() {
  printHeading(`${VIEWER_COUNT} viewers of one shot, with the server on one core`);
  const { send, daemon, ratio, ratios } = await measureAgainstSend();
  const ws60 = await measureLoad(makeBroadcasterCommand(60, 1), VIEWER_COUNT, 1);
  const ws30 = await measureLoad(makeBroadcasterCommand(30, 4), VIEWER_COUNT, 1);
  const formatMicroseconds = ({ perMessage }) => `${perMessage.toFixed(2)} µs`;
  reportDelivery(daemon, `; bare send(): ${send.p99} ms; ws at 30 Hz: ${ws30.p99} ms`);
  reportResult("CPU per message, over bare send()'s", ratio, "×", {
    max: 1.25,
    note: `${formatMicroseconds(daemon)} against ${formatMicroseconds(send)}; the median of ${ratios.join(", ")}`,
  });
  reportResult(
    "CPU per viewer, over ws's at 60 Hz",
    (30 * daemon.perMessage) / (60 * ws60.perMessage),
    "×",
    { max: 0.5, note: `ws: ${formatMicroseconds(ws60)} a message` },
  );
  reportResult("the same, with ws at our 30 Hz", daemon.perMessage / ws30.perMessage, "×", {
    note: `ws: ${formatMicroseconds(ws30)} a message`,
  });
  reportResult("memory per viewer", daemon.perViewer, "kB", {
    max: 8,
    note: `ws: ${ws30.perViewer.toFixed(1)} kB`,
  });
  reportResult("share of the core", 100 * daemon.share, "%");

  printHeading(`${PLAYING_COUNT} rooms firing at once, with the server on one core`);
  const rooms = await measureLoad(makeDaemonCommand(), PLAYING_COUNT, PLAYING_COUNT, 2);
  reportDelivery(rooms);
  reportResult("resident memory", rooms.memory / 1e6, "MB", { max: 500 });
  reportResult("share of the core in mid-flight", 100 * rooms.share, "%");
}

/** Every room has its own viewer and design, and the daemon has its default limits. */
export async function benchRooms(roomCount = ROOM_COUNT, playingCount = PLAYING_COUNT) {
  const seconds = 15;
  printHeading(`${roomCount} rooms that have fired, taking turns, with the server on one core`);
  const { server, port, idleMemory } = await startServer(makeDaemonCommand());
  const generator = runOnCore(
    1,
    getToolPath("room_generator"),
    port,
    roomCount,
    playingCount,
    seconds,
  );
  try {
    await generator.readLine();
    const landedMemory = readResidentBytes(server.pid) - idleMemory;
    const { cpu } = await measureSteadyPhase(server, generator);
    const meanPlayingCount = Number(await generator.readLine());
    const delivery = await readDelivery(generator);
    const peakKibibytes = readFileSync(`/proc/${server.pid}/status`, "utf8").match(
      /VmHWM:\s+(\d+)/,
    )[1];
    reportResult("rooms playing, mean", meanPlayingCount, "", { min: playingCount });
    reportDelivery(delivery);
    reportResult("resident memory, peak", (1024 * peakKibibytes) / 1e6, "MB", { max: 1000 });
    reportResult(
      "for each room and its viewer, with none playing",
      landedMemory / roomCount / 1000,
      "kB",
    );
    reportResult("share of the core", (100 * cpu) / seconds, "%");
  } finally {
    await stopProcess(server);
  }
}
