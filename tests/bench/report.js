// Prints each result with its target, and with any baseline from the same run.
import { readdirSync, readFileSync } from "node:fs";

export function printHeading(text) {
  console.log(`\n${text}`);
}

export function getPercentile(values, fraction) {
  return [...values].sort((a, b) => a - b)[Math.floor(fraction * (values.length - 1))];
}

const formatValue = (value) => String(Number(value.toPrecision(3)));

/** Prints `value`, whether `value` meets the optional `max` or `min`, and `note`. */
export function reportResult(name, value, unit, { max, min, note = "" } = {}) {
  const target = max ?? min;
  const isMet = max === undefined ? value >= min : value <= max;
  const status =
    target === undefined
      ? ""
      : `${isMet ? "meets" : "MISSES"} ${max === undefined ? "≥" : "≤"} ${target}`;
  console.log(
    `  ${name.padEnd(46)} ${formatValue(value).padStart(7)} ${unit.padEnd(4)} ${status.padEnd(14)} ${note}`,
  );
}

/** Calls `action` `count` times, and returns each call's duration [ms]. */
export async function timeIterations(count, action) {
  const times = [];
  for (let iteration = 0; iteration < count; iteration++) {
    const start = performance.now();
    await action(iteration);
    times.push(performance.now() - start);
  }
  return times;
}

/** Returns the CPU time of all threads of process `pid` [s]. */
export function readCpuSeconds(pid) {
  const readThreadNanoseconds = (thread) =>
    parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"));
  return (
    readdirSync(`/proc/${pid}/task`).reduce(
      (sum, thread) => sum + readThreadNanoseconds(thread),
      0,
    ) / 1e9
  );
}

export function readResidentBytes(pid) {
  return 1024 * readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1];
}
