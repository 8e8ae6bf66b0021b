// The bottom panel: the shot's verdict, the Fire and view buttons, and the replay bar.
/** @import {State} from "../../proto/messages.js" */
/** @import {ViewerModel} from "../../model/viewer-model.js" */
import { _, formatNumber } from "../../proto/language.js";
import { FRAME_RATE } from "../../proto/wire.js";
import {
  getElement,
  makeElement,
  makeProseNodes,
  setAttribute,
  setFillFraction,
  setText,
  setVisible,
} from "../widgets/dom.js";

export class DockPanel {
  #model;
  #scrubber = /** @type {HTMLInputElement} */ (getElement("replay-position"));
  /** @type {ReturnType<ViewerModel["getPrimaryAction"]> | undefined} The action whose label is displayed. */
  #displayedAction;

  /** @param {ViewerModel} model */
  constructor(model) {
    this.#model = model;
    const { player } = model;
    this.#bindPrimaryButton();
    getElement("wind").onclick = () => model.windMachine();
    getElement("replay").onclick = () => model.startReplay();
    getElement("camera").onclick = () => model.camera.cycleMode();
    getElement("paths").onclick = () => model.togglePaths();
    getElement("blueprint").onclick = () => model.toggleBlueprint();
    getElement("audio").onclick = () => model.toggleAudio();

    getElement("replay-speed").onclick = () => player.replay?.cycleSpeed();
    getElement("replay-release").onclick = () => player.replay?.toggleCloseUp();
    getElement("replay-close").onclick = () => model.stopReplay();
    this.#scrubber.oninput = () => player.replay?.seek(this.#scrubber.valueAsNumber);
  }

  /**
   * A press submits any typed value, which winds a landed machine and turns Reload into Fire before
   * the click arrives. The click therefore runs the action that was displayed at the press.
   */
  #bindPrimaryButton() {
    const button = getElement("fire");
    let pressedAction = this.#displayedAction;
    button.onpointerdown = () => (pressedAction = this.#displayedAction);
    button.onkeydown = ({ repeat }) => {
      if (!repeat) pressedAction = this.#displayedAction;
    };
    // Assistive technology clicks with no press, so a cancelled press must be cleared.
    button.onpointercancel = button.onblur = () => (pressedAction = undefined);
    button.onclick = () => {
      this.#model.runPrimaryAction(pressedAction ?? this.#displayedAction);
      pressedAction = undefined;
    };
  }

  /** @type {(state: State, renderState: import("../../model/player.js").RenderState) => void} */
  update(state, renderState) {
    const model = this.#model;
    const { replay, canReplay } = model.player;
    const { tuning, mode } = model.camera;
    const isSuggested = !replay && renderState.timeSinceEnd > tuning.hold_seconds;
    const canWind = model.hasControls && state.phase !== "loaded";
    this.#displayedAction = model.getPrimaryAction();
    setText(getElement("fire").children[0], this.#displayedAction.label);
    setText(getElement("camera").children[0], tuning.view_names[mode]);
    setAttribute(getElement("paths"), "aria-pressed", model.showsPaths);
    setAttribute(getElement("blueprint"), "aria-pressed", model.showsBlueprint);
    setAttribute(getElement("audio"), "aria-pressed", model.isAudioEnabled);
    setAttribute(getElement("replay"), "aria-disabled", !canReplay);
    setAttribute(getElement("wind"), "aria-disabled", !canWind && !replay);
    setAttribute(getElement("fire"), "aria-disabled", !model.hasControls && !replay);
    getElement("replay").classList.toggle("offered", isSuggested);
    getElement("wind").classList.toggle("offered", isSuggested && canWind);

    setVisible(getElement("verdict"), !replay);
    setVisible(getElement("replay-bar"), replay !== null);
    if (replay) this.#showReplay(replay);
    else this.#showVerdict(state, renderState.timeSinceEnd >= 0);
  }

  /** @type {(state: State, isImpactDisplayed: boolean) => void} */
  #showVerdict({ panels }, isImpactDisplayed) {
    const verdict = isImpactDisplayed ? panels.verdict : null;
    const { kind, heading, text } = verdict ?? panels.forecast;
    const fullText = `${heading} ${text}`;
    const line = getElement("verdict");
    if (line.textContent === fullText) return;
    line.dataset.kind = kind;
    line.replaceChildren(makeElement("b", {}, heading), ...makeProseNodes(` ${text}`));
    setText(getElement("announcement"), verdict || kind === "misfire" ? fullText : "");
  }

  /** @param {import("../../model/replay.js").Replay} replay */
  #showReplay({ frameStore, position, speed, isCloseUp, hasRelease }) {
    setAttribute(this.#scrubber, "max", frameStore.lastIndex);
    setAttribute(
      this.#scrubber,
      "aria-valuetext",
      _("{1} s", formatNumber(position / FRAME_RATE, 2)),
    );
    this.#scrubber.value = String(position);
    setFillFraction(this.#scrubber, position / frameStore.lastIndex);

    setText(getElement("replay-speed"), `${formatNumber(speed)}×`);
    setAttribute(getElement("replay-release"), "aria-pressed", isCloseUp);
    setAttribute(getElement("replay-release"), "aria-disabled", !hasRelease);
  }
}
