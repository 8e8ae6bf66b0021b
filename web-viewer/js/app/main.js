// The entry point: constructs and connects the modules, and runs the frame loop.
import { Camera } from "../model/camera.js";
import { reportDroppedCommands } from "../model/commands.js";
import { Player } from "../model/player.js";
import { fitProjection } from "../model/projection.js";
import { Session } from "../model/session.js";
import { ViewerModel } from "../model/viewer-model.js";
import { Connection } from "../net/connection.js";
import { Hud } from "../ui/hud.js";
import { bindKeys } from "../ui/keys.js";
import { showBanner, showEditError, showToast } from "../ui/panels/overlays.js";
import { getElement } from "../ui/widgets/dom.js";
import { AudioOutput } from "./audio.js";
import { Classroom } from "./classroom.js";
import { bindDesignImport, saveFile } from "./files.js";
import { bindSessionLanguage, startLanguage } from "./language.js";
import { bindPointer } from "./pointer.js";
import { printFile } from "./print.js";
import { installScriptApi } from "./script-api.js";
import { getItem, setItem } from "./storage.js";
import { TokenStore } from "./token-store.js";
import { RenderWindow } from "./window.js";

await startLanguage();

const canvas = /** @type {HTMLCanvasElement} */ (getElement("scene"));
const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");
const getStoredUnits = () => `${getItem("units") ?? "metric"}_large`;
const connection = new Connection(() => new TokenStore(), getStoredUnits);
const session = new Session(connection);
const renderWindow = new RenderWindow(canvas);
const player = new Player(session);
const camera = new Camera(reducedMotionQuery.matches);
const classroom = new Classroom(session, connection);
const platform = { showToast, showEditError, saveFile, printFile, getItem, setItem };
const model = new ViewerModel(session, player, camera, classroom, platform);

/** @type {Hud | null} */
let hud = null;
/** @type {import("../model/projection.js").Projection | null} */
let projection = null;
let previousFrameTime = performance.now();
let isReady = false;

/** @param {number} now [ms] */
function drawFrame(now) {
  requestAnimationFrame(drawFrame);
  const seconds = Math.max(now - previousFrameTime, 0) / 1000;
  previousFrameTime = now;
  showBanner(session, renderWindow.errorMessage);

  const renderState = player.advance(seconds);
  const { state, design, frameStore, decals } = session;
  if (!renderState || !state || !design || !hud) return;

  const pose = camera.advance(renderState, player.replay?.isCloseUp ?? false, seconds);
  audio.update(renderState, pose, seconds);
  projection = fitProjection(pose, hud.layout.viewport);
  const renderFrame = {
    renderState,
    projection,
    design,
    shot: frameStore?.renderModel ?? null,
    decals,
    width: innerWidth,
    height: innerHeight,
    coveredRects: hud.layout.coveredRects,
    clock: camera.reducedMotion ? 0 : now / 1000,
    showsPaths: model.showsPaths,
    showsBlueprint: model.showsBlueprint,
  };
  const isDrawn = renderWindow.draw(renderFrame, seconds);
  hud.updateFrame(state, renderState, projection, now);
  if (!isReady && (isDrawn || renderWindow.errorMessage)) {
    isReady = true;
    installScriptApi(model);
  }
}

session.addEventListener("hello", () => {
  if (!session.hello) return;
  camera.tuning = session.hello.feel;
  bindPointer(canvas, camera, (x, y) => projection && model.sendGuess(projection, x, y));
  hud ??= new Hud(session.hello, model);
  if (!session.hello.moved) model.restoreView();
});
session.addEventListener("relabel", () => (camera.tuning = session.hello?.feel ?? camera.tuning));
// The ping refreshes the clock estimate first: a hello that was queued during start-up is stale.
session.addEventListener(
  "hello",
  () => session.send({ type: "ping" }).then(() => bindDesignImport(model)),
  { once: true },
);
session.addEventListener("membership", () => {
  classroom.updateRole();
  camera.setOverview(session.membership?.guessing ?? false);
});
session.addEventListener("page", () => model.answerDraft.handlePageChange());
// A hidden page may be frozen or closed with no further event.
document.addEventListener("visibilitychange", () => document.hidden && model.answerDraft.flush());
reducedMotionQuery.onchange = () => (camera.reducedMotion = reducedMotionQuery.matches);
bindSessionLanguage(session);
reportDroppedCommands(session, showToast);
bindKeys(model);
const audio = new AudioOutput(model); // After the keys, so that it sees the effect of M.
renderWindow.start(connection).catch((error) => renderWindow.handleFailure(error));
requestAnimationFrame(drawFrame);
