// Measures the daemon's processor time for each activity of a whole class, at three class sizes.
import { getPageText, openPage, startClass } from "../e2e/protocol/classroom.js";
import { addClientMethods, makeRange } from "../e2e/protocol/fixtures.js";
import { sleep, startDaemon, waitUntil } from "../e2e/support/daemon.js";
import { printHeading, readCpuSeconds, reportResult } from "./report.js";

const PUPIL_COUNTS = [125, 250, 500];
const COMMAND_INTERVAL_MS = 2; // Pupils act one after another, so no two share a broadcast.

/** Calls `action` for each of `items` at intervals, and returns the results. */
async function runStaggered(items, action) {
  const results = [];
  for (const [index, item] of items.entries()) {
    results.push(action(item, index));
    await sleep(COMMAND_INTERVAL_MS);
  }
  return Promise.all(results);
}

const hasPage = (client, pattern) => {
  const page = client.getLatest("page");
  return page !== undefined && pattern.test(getPageText(page));
};

const waitForPages = (clients, pattern) =>
  waitUntil(() => clients.every((client) => hasPage(client, pattern)), `pages with ${pattern}`);

/** Runs `command` as the teacher, and waits until each pupil has a page that matches `pattern`. */
async function commandClass({ teacher, pupils }, command, pattern = /./) {
  await teacher.runCommand(command);
  await waitForPages(pupils, pattern);
}

/** Each activity continues from the state that the one before it left. */
const ACTIVITIES = {
  async "everyone joins"(room) {
    room.pupils = await runStaggered(makeRange(0, room.size), (i) => room.join(`Pupil ${i}`));
  },
  "everyone opens the Dial": ({ pupils }) =>
    runStaggered(pupils, (pupil) => openPage(pupil, "dial")),
  "one move, with everyone on the Dial": (room) =>
    commandClass(room, { type: "config", values: { sling_length: 0.35 } }, /Shaded pins/),
  "guessing opens": (room) => commandClass(room, { type: "class", guessing: true }, /Tap the/),
  "everyone guesses": ({ pupils }) =>
    runStaggered(pupils, (pupil, i) =>
      pupil.runCommand({ type: "guess", distance: 1 + ((37 * i) % 500) / 100 }),
    ),
  "the shot, and the ranking of guesses": (room) =>
    commandClass(room, { type: "fire" }, /The stone came down/),
  async "a change from demo to lab"(room) {
    await commandClass(room, { type: "class", guessing: false, mode: "lab" }, /'s machine/);
  },
  async "everyone fires"({ pupils }) {
    await runStaggered(pupils, async (pupil, i) => {
      await pupil.runCommand({ type: "config", values: { pin_angle: -10 - i / 50 } });
      await pupil.runCommand({ type: "fire" });
      await pupil.waitForState((state) => state.phase === "impact");
    });
  },
  "a lesson begins": (room) => commandClass(room, { type: "lesson", lesson: "pin" }, /Step 1/),
  "its next step": (room) => commandClass(room, { type: "lesson_step", step: 2 }, /Step 2/),
  "everyone answers": ({ pupils }) =>
    runStaggered(pupils, (pupil) => pupil.runCommand({ type: "answer", step: 2, value: 1 })),
  "the lesson's reveal": (room) => commandClass(room, { type: "reveal" }, /The reveal/),
  "a change from lab to demo": (room) => commandClass(room, { type: "class", mode: "demo" }),
};

/** Waits until the daemon has used no processor time for 100 ms, and returns its total [s]. */
async function waitForIdle(daemon) {
  for (let previous = NaN; ; await sleep(100)) {
    const seconds = readCpuSeconds(daemon.pid);
    if (seconds === previous) return seconds;
    previous = seconds;
  }
}

/** Returns the processor time of each activity [ms]. */
async function measureActivities(size) {
  const daemon = addClientMethods(await startDaemon());
  try {
    const room = { ...(await startClass(daemon)), size, pupils: [] };
    await room.enter(room.secret, true);
    const times = [];
    for (const activity of Object.values(ACTIVITIES)) {
      const start = await waitForIdle(daemon);
      await activity(room);
      times.push(1000 * ((await waitForIdle(daemon)) - start));
    }
    return times;
  } finally {
    await daemon.stop();
  }
}

export async function benchClassSize() {
  printHeading(`A class of ${PUPIL_COUNTS.at(-1)}, with its projector (processor time)`);
  const results = [];
  for (const size of PUPIL_COUNTS) results.push(await measureActivities(size));
  for (const [index, name] of Object.keys(ACTIVITIES).entries()) {
    const note = PUPIL_COUNTS.slice(0, -1)
      .map((size, i) => `${size} pupils: ${results[i][index].toFixed(0)} ms`)
      .join("; ");
    reportResult(name, results.at(-1)[index], "ms", { note });
  }
}
