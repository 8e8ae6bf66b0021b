// Sweeps, the optimiser and scatter, through the command, beside GSL's rk8pd on the same shots.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { getProgramPath, ROOT, startDaemon } from "../e2e/support/daemon.js";
import { printHeading, reportResult, timeIterations } from "./report.js";

const SIEGE = {
  counterweight_mass: 4000,
  projectile_mass: 90,
  long_arm: 9,
  short_arm: 2.5,
  link_length: 2.5,
  sling_length: 8,
};
const VALUES_PER_AXIS = 8;
const SHOT_COUNT = VALUES_PER_AXIS ** Object.keys(SIEGE).length;
const RUN_COUNT = 7;

const formatRange = (key, count) => `${key}=${0.9 * SIEGE[key]}:${1.1 * SIEGE[key]}:${count}`;
const formatVaryOption = (key, count) => `--vary ${formatRange(key, count)}`;
const formatGridOptions = (count) =>
  Object.keys(SIEGE)
    .map((key) => formatVaryOption(key, count))
    .join(" ");
const FRICTIONLESS_KEYS = ["axle_friction", "hinge_friction", "trough_friction", "sling_damping"];
const FRICTIONLESS_OPTIONS = FRICTIONLESS_KEYS.map((key) => `--set ${key}=0`).join(" ");
const WIND_OPTIONS = "--set wind_speed=8 --set wind_direction=70";

/** Returns the minimum wall and CPU times of `runs` runs of the command `line` [s]. */
function timeCommand(line, runs = RUN_COUNT) {
  const script = `TIMEFORMAT='%3R %3U %3S'; time ${getProgramPath("trebuchet")} ${line} >/dev/null`;
  const min = { wall: Infinity, cpu: Infinity };
  for (let run = 0; run < runs; run++) {
    const { status, stderr } = spawnSync("bash", ["-c", script], { encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    const [wall, user, system] = stderr.split(" ").map(Number);
    min.wall = Math.min(min.wall, wall);
    min.cpu = Math.min(min.cpu, user + system);
  }
  return min;
}

const measureMicrosecondsPerShot = (options) =>
  (1e6 * timeCommand(`sweep ${formatGridOptions(VALUES_PER_AXIS)} --threads 1 ${options}`).cpu) /
  SHOT_COUNT;

function hasLanes(lanes) {
  const args = ["sweep", "--vary", "long_arm=9:9:1", "--lanes", lanes];
  return spawnSync(getProgramPath("trebuchet"), args).status === 0;
}

/** Returns the baseline's result for the sweep `options` of the frictionless `design`. */
function runBaseline(dynamics, design, options) {
  const rows = `${getProgramPath("trebuchet")} sweep '${design}' ${options} --csv`;
  const script = `${rows} | ${getProgramPath(`../tests/baseline_${dynamics}`)} '${design}'`;
  return JSON.parse(execFileSync("bash", ["-c", script], { encoding: "utf8", stdio: "pipe" }));
}

function benchBaseline() {
  const design = `#${FRICTIONLESS_KEYS.map((key) => `${key}=0`).join("&")}`;
  const baselineResult = runBaseline("fixed_axle", design, formatGridOptions(VALUES_PER_AXIS));
  reportResult("GSL rk8pd", baselineResult.time, "µs", {
    note: `${baselineResult.shots} of them, at a tolerance of ${baselineResult.tolerance}; worst error ${baselineResult.error}`,
  });
  reportResult("our worst error in range", 1e6 * baselineResult.ourError, "ppm", { max: 10 });
  return baselineResult.time;
}

function benchShots() {
  printHeading(
    `${SHOT_COUNT} siege machines varied ±10%, with drag (processor time, best of ${RUN_COUNT})`,
  );
  const baseline = benchBaseline();
  const compareToBaseline = (name, options, min) => {
    const time = measureMicrosecondsPerShot(`${FRICTIONLESS_OPTIONS} ${options}`);
    reportResult(name, baseline / time, "×", { min, note: `${time.toFixed(2)} µs` });
    return time;
  };
  const widestTime = compareToBaseline(
    "the widest vector, --top 1",
    "--top 1",
    hasLanes("8") ? 8 : undefined,
  );
  compareToBaseline("the same, every row as CSV", "--csv");
  if (hasLanes("4")) compareToBaseline("four lanes, --top 1", "--top 1 --lanes 4", 4);
  compareToBaseline("two lanes, --top 1", "--top 1 --lanes 2");
  const frictionTime = measureMicrosecondsPerShot(`${WIND_OPTIONS} --top 1`);
  reportResult("with friction and wind, over without", frictionTime / widestTime, "×", {
    max: 2,
    note: `${frictionTime.toFixed(2)} µs`,
  });
  const [oneThread, twoThreads] = [1, 2].map((threads) =>
    timeCommand(
      `sweep ${formatGridOptions(VALUES_PER_AXIS)} ${FRICTIONLESS_OPTIONS} --top 1 --threads ${threads}`,
    ),
  );
  reportResult("two threads, over one (wall time)", oneThread.wall / twoThreads.wall, "×", {
    min: 1.8,
    note: `for ${(twoThreads.cpu / oneThread.cpu).toFixed(2)} times the processor time`,
  });
}

function benchTasks() {
  printHeading(`Whole tasks on the siege engine, with friction (wall time, best of ${RUN_COUNT})`);
  const benchTask = (name, line, max) => {
    const { wall, cpu } = timeCommand(line);
    reportResult(name, 1e3 * wall, "ms", {
      max,
      note: `processor time ${Math.round(1e3 * cpu)} ms`,
    });
  };
  const map = `sweep ${formatVaryOption("long_arm", 100)} ${formatVaryOption("sling_length", 100)} --svg`;
  const bounds = "sling_length=4:14 pin_angle=-90:40 long_arm=6:15 short_arm=1:4 link_length=1:4";
  const search = `optimise ${bounds.replace(/\S+/g, "--vary $&")}`;
  benchTask("100 × 100 heat map as SVG, ±10%", map, 30);
  benchTask("the same, on one thread", `${map} --threads 1`);
  benchTask("the same, with the pin retuned", `${map} --pin best`);
  benchTask(
    "100 × 100 over the sliders of sling and pin",
    "sweep --vary sling_length=4:14:100 --vary pin_angle=-90:40:100 --svg",
    30,
  );
  benchTask(
    "100 × 100 over sling and long arm, with many slack slings",
    "sweep --vary sling_length=4:14:100 --vary long_arm=6:15:100 --svg",
  );
  benchTask("five-parameter optimum", search, 500);
  const caps = "--max-axle-force 150kN --max-tension 20kN";
  benchTask("the same, with two caps on any pin", `${search} ${caps}`, 500);
  const pumpkinBounds =
    "sling_length=1:3.7 pin_angle=-90:40 long_arm=1.6:4 short_arm=0.25:1 link_length=0.25:1.2";
  benchTask(
    "five-parameter optimum of the pumpkin thrower, with all checks",
    `optimise --preset pumpkin ${pumpkinBounds.replace(/\S+/g, "--vary $&")}`,
    2000,
  );
  benchTask(
    "scatter of 1000 shots against the city",
    "scatter --set gust_speed=2 --set release_scatter=1",
  );
}

async function benchDaemonHeatMap() {
  const daemon = await startDaemon();
  const vary = ["long_arm", "sling_length"].map((key) => formatRange(key, 100));
  const body = JSON.stringify({ type: "analyse", analysis: "sweep", vary, format: "svg" });
  const times = await timeIterations(RUN_COUNT, async () => {
    const response = await fetch(`${daemon.url}/r/bench/command`, { method: "POST", body });
    const text = await response.text();
    if (!text.includes("<svg")) throw new Error(text);
  });
  reportResult("the ±10% heat map from an idle daemon, over HTTP", Math.min(...times), "ms", {
    max: 30,
  });
  await daemon.stop();
}

/** Pipes a sweep of `count` rows, and reads the peak memory 5000 rows before the end. */
function benchStream(count) {
  const line = `sweep ${formatVaryOption("long_arm", count / 1000)} ${formatVaryOption("sling_length", 1000)} --csv`;
  const script = `exec 3< <(exec ${getProgramPath("trebuchet")} ${line}); pid=$!
    head -n ${count - 5000} <&3 >/dev/null; grep VmHWM /proc/$pid/status; cat <&3 >/dev/null`;
  const start = performance.now();
  const [kilobytes] = execFileSync("bash", ["-c", script], { encoding: "utf8" }).match(/\d+/);
  reportResult(`${count} shots streamed as CSV`, (performance.now() - start) / 1e3, "s", {
    note: `peak memory ${(kilobytes / 1024).toFixed(1)} MB`,
  });
}

export async function benchSweep() {
  benchShots();
  benchTasks();
  await benchDaemonHeatMap();
  benchStream(1e5);
  benchStream(1e7);
}

const MECHANISM_DYNAMICS = {
  "wheeled siege": "carriage",
  "propped siege": "carriage",
  "floating arm siege": "floating_arm",
  "whipper siege": "carriage",
};

export function benchMechanisms() {
  const valueCount = 6;
  const shotCount = valueCount ** Object.keys(SIEGE).length;
  const { shots } = JSON.parse(
    readFileSync(join(ROOT, "tests/data/known-mechanisms.json"), "utf8"),
  );
  printHeading(
    `${shotCount} machines of each kind varied ±3%, with drag, over GSL's rk8pd (processor time)`,
  );
  for (const [name, dynamics] of Object.entries(MECHANISM_DYNAMICS)) {
    const values = { ...shots.find((shot) => shot.name === name).design, air_density: 1.225 };
    const design = `#${new URLSearchParams(values)}`;
    const grid = Object.keys(SIEGE)
      .map((key) => `--vary ${key}=${0.97 * values[key]}:${1.03 * values[key]}:${valueCount}`)
      .join(" ");
    const baseline = runBaseline(dynamics, design, grid);
    for (const [lanes, min] of [
      ["8", 5],
      ["4", 3],
    ].filter(([width]) => hasLanes(width))) {
      const { cpu } = timeCommand(`sweep '${design}' ${grid} --threads 1 --top 1 --lanes ${lanes}`);
      const time = (1e6 * cpu) / shotCount;
      reportResult(`${name}, ${lanes} lanes`, baseline.time / time, "×", {
        min,
        note: `${time.toFixed(2)} µs against ${baseline.time.toFixed(1)}; worst errors ${baseline.ourError} and ${baseline.error}`,
      });
    }
  }
}
