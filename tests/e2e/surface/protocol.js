// Collects the names in the daemon's messages, pages, metrics and database.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fireAndAwaitImpact, startClass, syncState } from "../protocol/classroom.js";
import { addClientMethods, fireAndSkipToImpact } from "../protocol/fixtures.js";
import { makeTempDirectory, startDaemon, waitUntil } from "../support/daemon.js";
import { listColumns, listMatches, listPaths } from "./names.js";

/** The documented fields of each command. The collected names are those that the daemon accepts. */
const COMMAND_FIELDS = {
  config: "preset restore values fit units",
  open: "text",
  best_pin: "",
  fire: "paused",
  pause: "",
  resume: "",
  step: "seconds",
  reset: "",
  target: "target",
  repair: "",
  frames: "first count",
  cancel: "",
  explore: "tool choose across up toggle key bounds pin goal max_axle_force max_tension radius run",
  view: "units page door distance zone shot before pupil",
  lesson: "lesson text",
  reveal: "",
  log: "",
  replay: "shot",
  recall: "shot",
  join: "nickname",
  enter: "token projector",
  guess: "distance from toward",
  class:
    "mode joining projector controls guessing hide unlocked lock unlock shot_limit goal new_round",
  pupil: "pupil nickname remove",
  delete_class: "code",
};

/** Fields for which an invalid value gives `unknown_key`, like an unknown field. */
const PARAMETER_FIELDS = ["across", "up", "toggle", "key"];

const ANALYSIS_FIELDS = {
  shoot: "format units progress",
  survey: "from to step",
  aim: "distance bearing target",
  "pin-for": "angle",
  sweep: "vary pin top goal",
  optimise: "vary goal max_axle_force max_tension",
  scatter: "shots radius",
};

const ENUMERATED_FIELDS = {
  "view.door": "workshop lessons class",
  "view.units": "imperial metric",
  "target.target": "wall tower shields gate",
  "lesson.lesson": "pin angle hinge sling cliff energy crosswind again none",
  "class.mode": "lab demo",
  "class.projector": "board lesson scene code",
};

/** The block kind that each page contains once its jobs are complete. */
const FINAL_BLOCK_KINDS = {
  dial: "plot",
  aim: "table",
  energy: "plot",
  loads: "plot",
  design: "chooser",
  shots: "table",
  lessons: "buttons",
};

const splitWords = (text) => text.split(" ").filter(Boolean);
const hasBlock = (kind) => (page) => page.blocks.some((block) => block.kind === kind);
const findPlot = (page) => page.blocks.find(({ kind }) => kind === "plot");

/** Sends `command`, and returns the paths in `page` once `isComplete` accepts it. */
async function listPage(client, page, isComplete, command = { type: "view", page }) {
  await client.runCommand(command);
  const isReady = (latest) => latest?.page === page && isComplete(latest);
  await waitUntil(() => isReady(client.getLatest("page")), `the page ${page} to be complete`);
  return listPaths(client.getLatest("page"));
}

/** Returns whether the daemon accepts every name in `command` from the first authorized client. */
async function isRecognised(clients, command) {
  for (const client of clients) {
    const { code } = await client.sendCommand(command);
    if (code !== "forbidden") return code !== "unknown_command" && code !== "unknown_key";
  }
  return false;
}

async function collectCommands(daemon) {
  const room = await startClass(daemon);
  const pupil = await room.join("Ada");
  const names = [];
  const probeFields = async (name, command, fields) => {
    // New sockets for each command, to stay within a socket's rate limit.
    const clients = [await room.enter(room.secret), pupil, await daemon.join(room.code)];
    for (const field of ["id", "no_such_field", ...splitWords(fields)]) {
      const value = PARAMETER_FIELDS.includes(field) ? "sling_length" : {};
      if (await isRecognised(clients, { ...command, [field]: value }))
        names.push(`${name}.${field}`);
    }
  };
  for (const [type, fields] of Object.entries(COMMAND_FIELDS)) {
    await probeFields(type, { type }, fields);
  }
  for (const [analysis, fields] of Object.entries(ANALYSIS_FIELDS)) {
    await probeFields(`analyse.${analysis}`, { type: "analyse", analysis }, fields);
  }
  if (names.some((name) => name.endsWith(".no_such_field"))) {
    throw new Error("The daemon accepts an unknown field, so acceptance shows nothing");
  }
  const { teacher } = await startClass(daemon, {});
  for (const [path, values] of Object.entries(ENUMERATED_FIELDS)) {
    const [type, field] = path.split(".");
    for (const value of splitWords(values)) {
      const reply = await teacher.sendCommand({ type, [field]: value });
      if (reply.type === "done") names.push(`${path}=${value}`);
    }
  }
  return { commands: names };
}

async function collectExplorePages(client) {
  const openTool = (tool, isComplete) =>
    listPage(client, "explore", isComplete, { type: "explore", tool });
  return {
    "page explore, sweep": await openTool("sweep", (page) => findPlot(page)?.grid),
    "page explore, optimise": await openTool("optimise", (page) => !findPlot(page)),
    "page explore, scatter": await openTool("scatter", hasBlock("table")),
  };
}

async function collectRoom(daemon) {
  const client = await daemon.join("home");
  const listReply = async (command) => listPaths(await client.sendCommand(command));
  const values = { gust_speed: 1 };
  const names = {
    hello: listPaths(client.hello),
    "state, loaded": listPaths(await client.runCommand({ type: "config", values })),
    error: await listReply({ type: "config", values: { axle_height: 1 } }),
    done: await listReply({ type: "config", values: { axle_height: 1 }, fit: true }),
    analysis: await listReply({ type: "analyse", analysis: "best-pin" }),
    "done, import": await listReply({ type: "open", text: "?massWeight=98" }),
  };
  await client.runCommand({ type: "config", preset: "stormwind", values });
  names["state, impact"] = listPaths(await fireAndSkipToImpact(client));
  names.file = await listReply({ type: "log" });
  names["shot log"] = listColumns((await daemon.request("/r/home/shots.csv")).text);
  for (const [page, kind] of Object.entries(FINAL_BLOCK_KINDS)) {
    names[`page ${page}`] = await listPage(client, page, hasBlock(kind));
  }
  const outOfReach = { type: "view", page: "aim", distance: 5000 };
  names["page aim, out of reach"] = await listPage(client, "aim", hasBlock("warning"), outOfReach);
  Object.assign(names, await collectExplorePages(client));

  const lessonClient = await daemon.join("lesson");
  await lessonClient.runCommand({ type: "lesson", lesson: "pin" });
  await fireAndSkipToImpact(lessonClient);
  names["state, lesson"] = listPaths((await lessonClient.runCommand({ type: "reveal" })).lesson);
  names["page lessons, revealed"] = await listPage(lessonClient, "lessons", findPlot);
  return names;
}

async function collectClassroom(daemon) {
  const room = await startClass(daemon);
  const { teacher } = room;
  const pupil = await room.join("Ada");
  await teacher.runCommand({ type: "class", guessing: true, goal: 5, shot_limit: 3 });
  await pupil.runCommand({ type: "guess", distance: 4 });
  await fireAndAwaitImpact(teacher);
  await syncState(pupil);
  const projector = await room.enter(room.secret, true);
  await waitUntil(() => projector.getLatest("page"));
  const names = {
    seat: listPaths([pupil, teacher, projector].map((client) => client.getLatest("seat"))),
    "page board": await listPage(teacher, "board", hasBlock("table")),
    "page class": await listPage(teacher, "class", hasBlock("code")),
    "page class, pupil": await listPage(pupil, "class", (page) => page.blocks.length > 0),
    "page class, projector": listPaths(projector.getLatest("page")),
    "class shot log": listColumns((await room.get("shots.csv", room.secret)).text),
  };
  return names;
}

/** Fires in a lab, which stores a pupil's room in the database. */
async function collectLab(daemon) {
  const room = await startClass(daemon);
  await room.teacher.runCommand({ type: "class", mode: "lab" });
  const pupil = await room.join("Ada");
  await fireAndAwaitImpact(pupil, { pin_angle: -20 });
  return { "page class, lab": await listPage(pupil, "class", (page) => page.blocks.length > 0) };
}

function collectDatabase(directory) {
  const runQuery = (sql) =>
    JSON.parse(execFileSync("sqlite3", ["-json", join(directory, "trebuchet.db"), sql]));
  const columns = runQuery(`SELECT m.name || '.' || c.name AS name
    FROM sqlite_master m, pragma_table_info(m.name) c UNION SELECT name FROM sqlite_master`);
  const listStored = (table) =>
    runQuery(`SELECT * FROM ${table}`).flatMap((row) =>
      Object.entries(row)
        .filter(([, cell]) => /^[{[]/.test(cell))
        .flatMap(([column, cell]) => {
          const name = row.name?.split(" ")[0] ?? column;
          return [name, ...listPaths(JSON.parse(cell), name)];
        }),
    );
  return {
    "database schema": columns.map(({ name }) => name),
    "stored documents": listStored("documents"),
    "stored shots": [...listStored("shots"), ...listStored("details")],
  };
}

export async function collectProtocolNames() {
  const directory = makeTempDirectory();
  const daemon = addClientMethods(
    await startDaemon("--data", directory, "--public-url", "http://school.example"),
  );
  const names = {};
  try {
    const collectors = [collectRoom, collectClassroom, collectLab, collectCommands];
    Object.assign(names, ...(await Promise.all(collectors.map((collect) => collect(daemon)))));
    names.metrics = listMatches((await daemon.request("/metrics")).text, /^(\w+) /gm);
  } finally {
    await daemon.stop();
  }
  return { ...names, ...collectDatabase(directory) };
}
