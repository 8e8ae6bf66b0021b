// Selects the quality level from measured frame times.

/**
 * @typedef {object} QualityLevel
 * @property {string} name
 * @property {number} scale Canvas pixels per window pixel, or per device pixel if `fine` is set.
 * @property {string} define The shaders' preprocessor symbol for this level.
 * @property {boolean} [shadows]
 * @property {boolean} [has_vegetation]
 * @property {boolean} [fine]
 *
 * @typedef {object} QualityRules The `quality` of pipeline.json.
 * @property {QualityLevel[]} levels In ascending order of cost.
 * @property {Record<string, string>} software_initial_levels Level names, by renderer name substring.
 * @property {string} software_max_level
 * @property {number} slow_below_fps
 * @property {number} capped_above_fps A slow rate above this may be a display capped at 30 Hz.
 * @property {number} smooth_above_fps
 * @property {number} sample_window_seconds
 * @property {number} sample_window_frames
 * @property {number} smooth_windows_to_upgrade
 */

/** Renderer names that browsers report in place of the driver's. WebKit always reports the first. */
const MASKED_RENDERER = /^(Apple GPU|Mozilla|WebKit WebGL|Brave)$/;

export class Quality {
  #rules;
  #index;
  #isPinned;
  /** The highest level that #adaptLevel() may select. */
  #maxIndex;
  /** @type {number[]} */
  #frameTimes = [];
  #smoothWindowCount = 0;
  #hasUpgraded = false;
  /** The highest level among consecutive sample windows that ran at a capped display's rate. */
  #maxCappedIndex = 0;
  #isDisplayCapped = false;

  /**
   * @param {QualityRules} rules
   * @param {string} renderer The GL renderer string.
   * @param {string | null} requestedLevel The name of a level to pin, or null.
   */
  constructor(rules, renderer, requestedLevel) {
    const findLevelIndex = (/** @type {string | null} */ name) =>
      rules.levels.findIndex((level) => level.name === name);
    const softwareName = Object.keys(rules.software_initial_levels).find((name) =>
      renderer.includes(name),
    );
    const lastIndex = rules.levels.length - 1;
    const initialIndex = softwareName
      ? findLevelIndex(rules.software_initial_levels[softwareName])
      : lastIndex;
    this.mayBeSoftware = softwareName !== undefined || MASKED_RENDERER.test(renderer);
    this.#rules = rules;
    this.#isPinned = findLevelIndex(requestedLevel) >= 0;
    this.#maxIndex = softwareName ? findLevelIndex(rules.software_max_level) : lastIndex;
    this.#index = this.#isPinned ? findLevelIndex(requestedLevel) : initialIndex;
  }

  get level() {
    return this.#rules.levels[this.#index];
  }

  /** @param {number} seconds The duration of the last frame. */
  addFrameTime(seconds) {
    const rules = this.#rules;
    const times = this.#frameTimes;
    times.push(seconds);
    const elapsed = times.reduce((sum, time) => sum + time);
    if (times.length < rules.sample_window_frames || elapsed < rules.sample_window_seconds) return;

    // The median ignores a stall, such as a hidden tab or a shader being compiled.
    const frameRate = 1 / times.sort((a, b) => a - b)[times.length >> 1];
    this.#frameTimes = [];
    this.#smoothWindowCount = frameRate > rules.smooth_above_fps ? this.#smoothWindowCount + 1 : 0;
    if (!this.#isPinned) this.#adaptLevel(frameRate);
  }

  /** @param {number} frameRate [Hz] */
  #adaptLevel(frameRate) {
    const rules = this.#rules;
    const isSlow =
      frameRate < (this.#isDisplayCapped ? rules.capped_above_fps : rules.slow_below_fps);
    const looksCapped = isSlow && frameRate >= rules.capped_above_fps;
    this.#maxCappedIndex = looksCapped ? Math.max(this.#maxCappedIndex, this.#index) : 0;

    if (this.#index === 0 && this.#maxCappedIndex > 0) {
      // Lower levels were no faster, so the limit is the display or a power-saving mode.
      this.#index = this.#maxCappedIndex;
      this.#isDisplayCapped = true;
    } else if (isSlow && this.#index > 0) {
      this.#index--;
      if (this.#hasUpgraded) this.#maxIndex = this.#index; // A second downgrade: the load is not transient.
    } else if (
      this.#smoothWindowCount >= rules.smooth_windows_to_upgrade &&
      this.#index < this.#maxIndex
    ) {
      this.#index++;
      this.#hasUpgraded = true;
      this.#smoothWindowCount = 0;
    }
  }
}
