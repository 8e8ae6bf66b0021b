// Runs the `trebuchet` command and parses its output.
import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, runCli } from "../support/daemon.js";

/** A backyard machine: 300 lb on an 8 ft arm, throwing a 4 kg pumpkin. */
export const PUMPKIN_FILE = join(ROOT, "tests/data/pumpkin.json");

export const runCliOnLine = (line, ...extraArgs) => runCli([...line.split(" "), ...extraArgs]);

export function runForOutput(line, ...extraArgs) {
  const { status, stdout, stderr } = runCliOnLine(line, ...extraArgs);
  assert.equal(status, 0, stderr);
  return stdout;
}

export const runForJson = (line, ...extraArgs) =>
  JSON.parse(runForOutput(`${line} --json`, ...extraArgs));

export function runForCsv(line) {
  const [head, ...rows] = runForOutput(`${line} --csv`)
    .replace("\ufeff", "")
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  return rows.map((row) => Object.fromEntries(head.map((key, i) => [key, row[i]])));
}

/** Returns the text output on one line, so that a pattern can span its line breaks. */
export const readText = (line, ...extraArgs) =>
  runForOutput(line, ...extraArgs).replaceAll(/\s+/g, " ");

export const assertNear = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

/** Returns the --set options for an object of parameters. */
export const formatSettings = (values) =>
  Object.entries(values)
    .map(([key, value]) => `--set ${key}=${value}`)
    .join(" ");
