// Generates the images in docs/images from the built programs.
// Usage: node scripts/screenshots.js [NAME]...
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fireAndAwaitImpact, startClass } from "../tests/e2e/protocol/classroom.js";
import { addClientMethods } from "../tests/e2e/protocol/fixtures.js";
import {
  fireAndPause,
  launchBrowser,
  openRoom,
  startReplay,
  waitForFrames,
} from "../tests/e2e/support/browser.js";
import { makeTempDirectory, ROOT, sleep, startDaemon } from "../tests/e2e/support/daemon.js";

const OUTPUT_DIRECTORY = join(ROOT, "docs/images");

const NICKNAMES = "Owl Fox Wren Hare Lynx Newt Otter Raven Stoat Vole Moth Pike".split(" ");

const SCENES = {
  siege: async () => {},
  async blueprint(page) {
    await fireAndPause(page, {}, 1.55);
    await page.keyboard.press("w");
    await page.mouse.move(640, 300);
    await page.mouse.down();
    await page.mouse.move(540, 300);
    await page.mouse.up();
    await page.mouse.wheel(0, -130);
  },
  async workshop(page) {
    await daemon.runCommand("workshop", {
      type: "config",
      preset: "loose",
      values: { sling_length: 2, pin_angle: -35 },
    });
    await page.keyboard.press("b");
  },
  async "build-sheet"(page) {
    await daemon.runCommand("build-sheet", { type: "config", preset: "pumpkin" });
    await page.keyboard.press("b");
    for (const name of ["Build", "Build sheet"])
      await page.getByRole("button", { name, exact: true }).click();
  },
  async measure(page) {
    for (const counterweight_mass of [3000, 3500, 4000])
      await fireAndPause(page, { counterweight_mass }, 30);
    await page.keyboard.press("b");
    for (const name of ["Measure", "Components", "Forces", "Protractor"])
      await page.getByRole("button", { name, exact: true }).click();
    await page.getByLabel("Move the probe to t").fill("4.6");
    await page.keyboard.press("Enter");
  },
  async lesson(page) {
    await daemon.runCommand("lesson", { type: "lesson", lesson: "pin" });
    for (const pin_angle of [-15, -75, -52, -33, -39.25])
      await fireAndPause(page, { pin_angle }, 30);
    await daemon.runCommand("lesson", { type: "reveal" });
  },
  async campaign(page) {
    await daemon.runCommand("campaign", { type: "level", level: "breach" });
    for (const [pin_angle, traverse] of [
      [28, 10],
      [18, 10],
      [18, 9],
    ])
      await fireAndPause(page, { pin_angle, traverse }, 30);
    await sleep(6000); // Lets the wall collapse.
  },
  async board(page) {
    const { code, secret, teacher, join: joinAs } = await startClass(addClientMethods(daemon));
    await teacher.runCommand({ type: "lesson", lesson: "pin" });
    await teacher.runCommand({ type: "class", mode: "lab", projector: "board" });
    const joinAndFire = async (nickname, i) => {
      const pupil = await joinAs(nickname);
      for (const pin_angle of [-88 + 6.1 * i, -70 + 3.7 * i])
        await fireAndAwaitImpact(pupil, { pin_angle });
    };
    await Promise.all(NICKNAMES.map(joinAndFire));
    await teacher.runCommand({ type: "replay", shot: 6 });
    await teacher.runCommand({ type: "step", seconds: 0.6 });
    await page.goto(`${daemon.url}/r/${code}/projector?quality=ultra#key=${secret}`);
    await sleep(3000);
  },
};

/** Records the shot that breaks the gate as an animated WebP, one scrubbed frame at a time. */
async function recordAnimation(page) {
  const framesPerSecond = 12;
  for (let hit = 1; hit < 3; hit++) await fireAndPause(page, {}, 30);
  const { end_time } = await fireAndPause(page, {}, 30);
  await startReplay(page);
  await page.keyboard.press("h");
  await page.$$eval("#compact-bar, #labels, #notices", (overlays) =>
    overlays.forEach((overlay) => (overlay.style.display = "none")),
  );
  const directory = makeTempDirectory();
  const frames = [];
  for (let time = 0; time < end_time + 2.8; time += 1 / framesPerSecond) {
    await page.$eval(
      "#replay-position",
      (scrubber, tick) => {
        scrubber.value = tick;
        scrubber.dispatchEvent(new Event("input"));
      },
      Math.round(120 * time),
    );
    await (time === 0 ? sleep(2000) : waitForFrames(page, 2));
    frames.push(join(directory, `${frames.length}.png`));
    await page.screenshot({ path: frames.at(-1) });
  }
  const options = ["-lossy", "-q", "45", "-d", String(Math.round(1000 / framesPerSecond))];
  execFileSync("img2webp", [...options, ...frames, "-o", join(OUTPUT_DIRECTORY, "shot.webp")]);
}

mkdirSync(OUTPUT_DIRECTORY, { recursive: true });
const requestedNames = process.argv.slice(2);
const isRequested = (name) => requestedNames.length === 0 || requestedNames.includes(name);
const daemon = await startDaemon();
const browser = await launchBrowser();
for (const [name, setUpScene] of Object.entries(SCENES)) {
  if (!isRequested(name)) continue;
  const page = await openRoom(browser, `${daemon.url}/r/${name}?quality=ultra`);
  await setUpScene(page);
  await sleep(1500); // Lets the camera transition finish.
  writeFileSync(
    join(OUTPUT_DIRECTORY, `${name}.jpg`),
    await page.screenshot({ type: "jpeg", quality: 88 }),
  );
  await page.close();
}
const small = { viewport: { width: 640, height: 360 } };
if (isRequested("shot"))
  await recordAnimation(await openRoom(browser, `${daemon.url}/r/film?quality=ultra`, small));
await browser.close();
await daemon.stop();
