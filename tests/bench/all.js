// Runs the benchmarks named in argv; by default, all except soak.
import { cpus } from "node:os";
import { benchAnswers } from "./answers.js";
import { benchVisits } from "./browser.js";
import { benchBuildSheet } from "./build-sheet.js";
import { benchCalibration } from "./calibration.js";
import { benchClassroom } from "./classroom.js";
import { benchInterference } from "./interference.js";
import { benchLoad, benchRooms } from "./load.js";
import { benchMeasure } from "./measure.js";
import { benchSoak } from "./soak.js";
import { benchCommand, benchDaemon, benchEngine } from "./daemon.js";
import { benchBrowser, benchNative, benchOffline } from "./viewers.js";
import { benchPython } from "./python.js";
import { benchRangeCard } from "./range-card.js";
import { benchMechanisms, benchSweep } from "./sweep.js";
import { benchWorkshop } from "./workshop.js";

const BENCHMARKS = {
  engine: benchEngine,
  command: benchCommand,
  daemon: benchDaemon,
  workshop: benchWorkshop,
  "build-sheet": benchBuildSheet,
  calibration: benchCalibration,
  sweep: benchSweep,
  mechanisms: benchMechanisms,
  python: benchPython,
  "range-card": benchRangeCard,
  measure: benchMeasure,
  classroom: benchClassroom,
  answers: benchAnswers,
  interference: benchInterference,
  load: benchLoad,
  rooms: benchRooms,
  soak: benchSoak,
  visits: benchVisits,
  browser: benchBrowser,
  offline: benchOffline,
  native: benchNative,
};
const requestedNames = process.argv.slice(2);

console.log(`${cpus().length} × ${cpus()[0].model}`);
const defaults = Object.keys(BENCHMARKS).filter((name) => name !== "soak");
for (const name of requestedNames.length > 0 ? requestedNames : defaults) await BENCHMARKS[name]();
