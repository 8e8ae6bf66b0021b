// Collects the names on the three command lines, in the environment and in `trebuchet`'s output.
import { spawnSync } from "node:child_process";
import { getProgramPath, makeTempDirectory, runCli } from "../support/daemon.js";
import { listColumns, listMatches, listPaths } from "./names.js";

const ANALYSIS_OPTIONS = {
  shoot: "",
  survey: "--step 10",
  cliffs: "--preset loose --set sling_length=2 --set pin_angle=-37.5",
  ledger: "",
  loads: "",
  "best-pin": "",
  "pin-for": "--angle 40",
  aim: "--preset loose --distance 150",
  sweep: "--vary sling_length=7:9:2 --vary pin_angle=-30:-20:2",
  optimise: "--preset garden --vary pin_angle=-40:0",
  scatter: "--shots 20 --set gust_speed=2",
};

const readHelp = (name) => spawnSync(getProgramPath(name), ["--help"], { encoding: "utf8" }).stdout;
const listOptions = (help) => listMatches(help, /(?<![\w-])(--[a-z-]+)/g);
const listSubcommands = (help) => listMatches(help, /^ {2}(?!trebuchet)([a-z][a-z-]*) /gm);
const runLine = (line) => runCli(line.split(" ").filter(Boolean));

/**
 * Checks that the parser accepts `option`, because the help text is not generated from the parser.
 */
function isCliOptionParsed(option) {
  const { stderr } = runLine(option === "--version" ? option : `shoot ${option} 1 --help`);
  return !stderr.includes("Unknown option");
}

/** The daemon has read `variable` if its error names the variable or the invalid value. */
function isVariableRead(variable) {
  const invalidValue = "/dev/null/;";
  const { stderr } = spawnSync(getProgramPath("trebuchetd"), ["rooms"], {
    encoding: "utf8",
    env: { ...process.env, TREBUCHET_DATA: makeTempDirectory(), [variable]: invalidValue },
  });
  return stderr.includes(variable) || stderr.includes(invalidValue);
}

export function collectCommandLineNames() {
  const [cli, daemon, viewer] = ["trebuchet", "trebuchetd", "trebuchet-viewer"].map(readHelp);
  const variables = listOptions(daemon).map(
    (option) => `TREBUCHET_${option.slice(2).toUpperCase().replaceAll("-", "_")}`,
  );
  const names = {
    "trebuchet options": listOptions(cli).filter(isCliOptionParsed),
    "trebuchet subcommands and presets": listSubcommands(cli),
    "trebuchetd options": listOptions(daemon),
    "trebuchetd subcommands": listSubcommands(daemon),
    "trebuchetd environment": variables.filter(isVariableRead),
    "trebuchet-viewer options": listOptions(viewer),
    "design file": listPaths(JSON.parse(runLine("parameters --json").stdout)),
    "design link": listMatches(runLine("link").stdout, /[#&](\w+)=/g),
  };
  for (const [analysis, options] of Object.entries(ANALYSIS_OPTIONS)) {
    const readOutput = (format) => runLine(`${analysis} ${options} ${format}`).stdout;
    names[`${analysis} JSON`] = listPaths(JSON.parse(readOutput("--json")));
    names[`${analysis} CSV`] = listColumns(readOutput("--csv"));
    names[`${analysis} imperial CSV`] = listColumns(readOutput("--csv --units imperial"));
  }
  return names;
}
