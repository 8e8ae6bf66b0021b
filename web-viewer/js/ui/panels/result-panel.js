// The "Result" panel: targets and their damage, predicted and actual figures, and the viewer count.
/** @import {Hello, State} from "../../proto/messages.js" */
import { _, pgettext, splitTemplate } from "../../proto/language.js";
import { getElement, makeElement, makeTableRow, setText, setVisible } from "../widgets/dom.js";

export class ResultPanel {
  #model;
  /** @type {{key: string, damageText: HTMLElement, button: HTMLElement}[]} */
  #targets = [];

  /**
   * @param {Hello} hello
   * @param {import("../../model/viewer-model.js").ViewerModel} model
   */
  constructor(hello, model) {
    this.#model = model;
    this.buildLabels(hello);
    getElement("repair").onclick = () => model.send({ type: "repair" });
    getElement("start-class").onclick = () => model.classroom.createClass();
    getElement("join-class").onclick = () => model.classroom.joinClass();
    setVisible(getElement("offline-page"), hello.offline_page);
    getElement("share").onclick = () => model.classroom.shareRoom();
  }

  /** @param {Hello} hello */
  buildLabels(hello) {
    this.#targets = hello.targets.map(({ key, label }) => {
      const damageText = makeElement("span", { title: _("Damage") });
      const onclick = () => this.#model.send({ type: "target", target: key });
      const button = makeElement("button", { onclick }, makeElement("span", {}, label), damageText);
      return { key, damageText, button };
    });
    getElement("targets").replaceChildren(...this.#targets.map(({ button }) => button));
    setText(getElement("retention-notice"), hello.fine_print);
    // TRANSLATORS: {1} and {2} are keys.
    const hints = _("Turn with {1} {2}. Drag to orbit, scroll to zoom.");
    const keys = ["A", "D"].map((key) => makeElement("kbd", {}, key));
    getElement("key-hints").replaceChildren(...splitTemplate(hints, keys));
  }

  /** @param {State} state */
  update({ panels, damage, target, target_distance }) {
    const hasNamedTarget = panels.has_targets && target_distance === null;
    setText(getElement("range-to-target"), panels.target);
    setText(getElement("target-note"), panels.target_note ?? "");
    setText(
      getElement("repair"),
      panels.has_targets ? _("Repair") : pgettext("remove the craters", "Clear"),
    );
    setVisible(getElement("targets"), panels.has_targets);
    for (const { key, damageText, button } of this.#targets) {
      button.ariaPressed = String(key === target && target_distance === null);
      setText(damageText, _("{1}%", damage[key]));
    }
    getElement("figures").replaceChildren(...panels.figures.map(makeTableRow));
    setText(getElement("presence"), panels.presence);
    this.#updateBar(panels, hasNamedTarget);
  }

  /**
   * Updates the phone's result bar: the target, and the predicted and actual range and hit.
   * @param {State["panels"]} panels
   * @param {boolean} hasNamedTarget
   */
  #updateBar({ figures, target, labels }, hasNamedTarget) {
    const targetLabels = labels.filter(({ kind }) => kind === "target");
    // The label of a target on the ground already includes its distance.
    const isOnGround = targetLabels.length > Number(hasNamedTarget);
    setText(getElement("bar-target"), targetLabels[0]?.text ?? "");
    setText(getElement("bar-distance"), isOnGround ? "" : target);
    const [rangeRow, hitRow] = [figures[0], figures[figures.length - 2]];
    for (const [index, id] of ["bar-predicted", "bar-actual"].entries()) {
      const [range, hit] = [rangeRow[index + 1], hitRow[index + 1]];
      // With no shot, both cells hold the same dash.
      getElement(id).replaceChildren(makeElement("b", {}, range), hit === range ? "" : ` ${hit}`);
    }
  }
}
