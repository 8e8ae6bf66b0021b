// Each analysis at its usual size and at ten times that, through every interface.
import { execFileSync } from "node:child_process";
import { Client } from "../e2e/protocol/client.js";
import { getProgramPath, ROOT } from "../e2e/support/daemon.js";
import { getPercentile, printHeading, reportResult, timeIterations } from "./report.js";

const RUN_COUNT = 7;
const VALUES = { wind_speed: 8, wind_direction: 70, gust_speed: 2 };
const CASES = [
  ["shoot"],
  ["shoot", { rate: 50 }],
  ["shoot", { rate: 500 }],
  ["survey"],
  ["survey", { step: 0.025 }],
  ["cliffs"],
  ["cliffs", { step: 0.025 }],
  ["best-pin"],
  ["pin-for", { angle: 35 }],
  ["ledger"],
  ["loads"],
  ["aim", { distance: 150 }],
  ["scatter"],
  ["scatter", { shots: 10000 }],
  ["compare"],
];

async function measureMedian(action) {
  return getPercentile(await timeIterations(RUN_COUNT, action), 0.5);
}

function measureCommand(analysis, options) {
  const args = [
    ...Object.entries(VALUES).flatMap((pair) => ["--set", pair.join("=")]),
    ...Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]),
  ];
  const program = getProgramPath("trebuchet");
  return measureMedian(() =>
    execFileSync(program, [analysis, "--json", ...args], { maxBuffer: Infinity }),
  );
}

/** Returns the median time of each case through Python, and so through the C library [ms]. */
function measurePython() {
  const input = JSON.stringify({ values: VALUES, cases: CASES, runCount: RUN_COUNT });
  const env = { ...process.env, PYTHONPATH: "python" };
  return JSON.parse(
    execFileSync("/usr/bin/python3", ["tests/bench/analyses.py"], { cwd: ROOT, env, input }),
  );
}

export async function benchInterfaces(daemon) {
  printHeading(`Each analysis of the siege engine in a crosswind (median of ${RUN_COUNT})`);
  const pythonTimes = measurePython();
  const client = await Client.join(daemon.url, "bench");
  await client.runCommand({ type: "config", values: VALUES });
  for (const [index, [analysis, options = {}]] of CASES.entries()) {
    const request = { type: "analyse", analysis, ...options };
    const checkAnswer = ({ type, message }) => {
      if (type !== "analysis") throw new Error(`${analysis} was refused: ${message}`);
    };
    const httpTime = await measureMedian(() =>
      daemon.runCommand("bench", request).then(checkAnswer),
    );
    const otherTimes = {
      socket: await measureMedian(() => client.sendCommand(request).then(checkAnswer)),
      command: await measureCommand(analysis, options),
      Python: pythonTimes[index],
    };
    const name = [analysis, ...Object.entries(options).flat()].join(" ");
    const notes = Object.entries(otherTimes).map(([label, time]) => `${label} ${time.toFixed(1)}`);
    reportResult(`${name} over HTTP`, httpTime, "ms", { note: notes.join("; ") });
  }
  await client.close();
}
