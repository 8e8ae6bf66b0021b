// Selection of the quality level from frame times.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Quality } from "../../../web-viewer/js/model/quality.js";

const PIPELINE = new URL("../../../viewer/shaders/pipeline.json", import.meta.url);
const RULES = JSON.parse(readFileSync(PIPELINE, "utf8")).quality;

/** Feeds `quality` `seconds` of frames at `frameRate` [Hz], and returns the resulting level's name. */
function runFrames(quality, seconds, frameRate) {
  for (let frame = 0; frame < seconds * frameRate; frame++) quality.addFrameTime(1 / frameRate);
  return quality.level.name;
}

test("quality falls when frames are slow, and returns when they are not", () => {
  const quality = new Quality(RULES, "Radeon", null);
  assert.equal(runFrames(quality, 5, 40), "ultra");
  assert.equal(runFrames(quality, 1.5, 20), "medium");
  assert.equal(runFrames(quality, 20, 60), "ultra");
  assert.equal(runFrames(new Quality(RULES, "llvmpipe", null), 20, 60), "high");
  assert.equal(runFrames(new Quality(RULES, "Radeon", "ultra"), 20, 5), "ultra");
});

test("a level with speed to spare tries the next, but only once if that is too slow", () => {
  const quality = new Quality(RULES, "llvmpipe", null);
  assert.equal(runFrames(quality, 5, 15), "lowest");
  assert.equal(runFrames(quality, 6, 50), "low");
  assert.equal(runFrames(quality, 2, 25), "lowest");
  assert.equal(runFrames(quality, 20, 50), "lowest");
});

test("on a display capped at 30 Hz the level is restored, unless a lower level was faster", () => {
  const cappedQuality = new Quality(RULES, "Radeon", null);
  assert.equal(runFrames(cappedQuality, 5, 30), "ultra");
  assert.equal(runFrames(cappedQuality, 2, 30), "ultra");
  assert.equal(runFrames(cappedQuality, 10, 20), "lowest");

  const slowQuality = new Quality(RULES, "Radeon", null);
  assert.equal(runFrames(slowQuality, 1.5, 30), "medium");
  assert.equal(runFrames(slowQuality, 10, 40), "medium");
  assert.equal(runFrames(slowQuality, 10, 30), "medium");
});

test("a renderer with a masked name starts at the highest level, but may be software", () => {
  const masked = new Quality(RULES, "Apple GPU", null);
  assert.equal(masked.level.name, "ultra");
  assert.equal(masked.mayBeSoftware, true);
  assert.equal(new Quality(RULES, "llvmpipe, or similar", null).mayBeSoftware, true);
  assert.equal(new Quality(RULES, "ANGLE (Apple, Apple M1, Metal)", null).mayBeSoftware, false);
});
