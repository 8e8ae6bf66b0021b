// Runs the render passes of pipeline.json, and uploads their uniform block.
/** @import {Pass, Pipeline} from "./pipeline.js" */
/** @import {Packet} from "../proto/wire.js" */
import { makeFrustumTest } from "../model/projection.js";
import { addScaled } from "../model/util.js";
import {
  Channel,
  getFloats,
  ModelSection,
  readLinkage,
  readSetting,
  ShotConstant,
  Site,
} from "../proto/wire.js";
import { Geometry } from "./geometry.js";
import { Programs } from "./programs.js";
import { RenderTargets } from "./render-targets.js";

const UNIFORM_FLOATS = 20 + 40 + 2 * 52 + 4 + 4; // The view, a frame, two sets of constants, a linkage and a setting.

/**
 * @typedef {object} RenderFrame
 * @property {import("../model/player.js").RenderState} renderState
 * @property {import("../model/projection.js").Projection} projection
 * @property {Packet} design The DESIGN message.
 * @property {Packet | null} shot The SHOT message.
 * @property {Packet | null} decals
 * @property {import("../model/quality.js").QualityLevel} level
 * @property {number} width In window pixels.
 * @property {number} height
 * @property {import("../model/projection.js").Rect[]} coveredRects The areas behind opaque panels.
 * @property {number} clock The animation time of flags and clouds [s].
 * @property {boolean} showsPaths
 * @property {boolean} showsBlueprint
 */

/**
 * @param {RenderFrame} renderFrame
 * @returns {Record<string, boolean>} The value of each condition that a pass's `when` may name.
 */
function getConditions({ renderState, shot, level, showsPaths, showsBlueprint }) {
  const flat = renderState.constants[ShotConstant.IS_FLAT] > 0;
  const [site, projectile] = readSetting(renderState.renderModel);
  return {
    flat,
    city: !flat,
    garden: site === Site.GARDEN,
    indoor: site === Site.INDOOR,
    outdoor: site !== Site.INDOOR,
    not_stone: projectile !== 0,
    blueprint: showsBlueprint,
    textured: !showsBlueprint,
    paths: showsPaths,
    fired: renderState.isFired,
    loaded: !renderState.isFired,
    shot_at_site: shot !== null && readSetting(shot)[0] === site,
    landed: renderState.timeSinceEnd > 0,
    has_vegetation: level.has_vegetation === true,
  };
}

/**
 * @param {RenderFrame} renderFrame
 * @returns {Float32Array} The shaders' `Scene` block.
 */
function makeUniforms({ projection, width, height, clock, showsPaths, renderState, design }) {
  const rows = [
    [...projection.eye, projection.near],
    [...projection.right, (2 * projection.focalLength) / width],
    [...projection.up, (2 * projection.focalLength) / height],
    [...projection.forward, 1 / projection.focalLength],
    [(2 * projection.x) / width - 1, 1 - (2 * projection.y) / height, clock, Number(showsPaths)],
    [...renderState.frame, ...renderState.constants, ...getFloats(design, ModelSection.CONSTANTS)],
    readLinkage(renderState.renderModel),
    readSetting(renderState.renderModel),
  ];
  return new Float32Array(rows.flat());
}

/** A Renderer must be recreated after its GL context is lost. */
export class Renderer {
  #gl;
  #pipeline;
  #programs;
  #geometry;
  #targets;
  /** @type {boolean | null} */
  #isFine = null;
  /** @type {{renderModel: Packet | null, time: number}} The inputs of the cached machine shadow. */
  #shadowKey = { renderModel: null, time: 0 };
  /** @type {number | null} The #getCollapseStep() of the city's shadow map; null before it is drawn. */
  #cityShadowStep = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Pipeline} pipeline
   * @param {Packet} scene
   * @param {boolean} mayBeSoftware
   */
  constructor(gl, pipeline, scene, mayBeSoftware) {
    this.#gl = gl;
    this.#pipeline = pipeline;
    this.#programs = new Programs(gl, pipeline.sources);
    this.#geometry = new Geometry(gl, pipeline.layouts, scene);
    this.#targets = new RenderTargets(gl, mayBeSoftware);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array(UNIFORM_FLOATS), gl.DYNAMIC_DRAW);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthFunc(gl.LEQUAL);

    const noSources = { renderModel: null, design: null, shot: null, decals: null };
    this.#targets.renderMaterials((layer) => {
      const [pass] = pipeline.materials;
      gl.uniform1i(gl.getUniformLocation(this.#programs.useProgram(pass.file, []), "layer"), layer);
      this.#runPass(pass, noSources, []);
    });
    this.#targets.renderEarthAtlas(() => this.#runPass(pipeline.earth_atlas[0], noSources, []));
  }

  /** @param {RenderFrame} renderFrame */
  draw(renderFrame) {
    const { renderState, design, shot, decals, level, showsBlueprint } = renderFrame;
    const { projection, width, height, coveredRects } = renderFrame;
    const sources = { renderModel: renderState.renderModel, design, shot, decals };
    const hasNewRuins = this.#geometry.updateRuins(decals);
    const conditions = getConditions(renderFrame);
    conditions.collapsing = conditions.landed && this.#hasMovingPieces(renderState);
    /** @type {(passes: Pass[], defines: string[]) => void} */
    const runPasses = (passes, defines) => {
      for (const pass of passes) {
        if ((pass.when ?? []).every((name) => conditions[name]))
          this.#runPass(pass, sources, defines);
      }
    };

    const isFine = level.fine === true;
    if (isFine !== this.#isFine) this.#targets.setMaterialFilter((this.#isFine = isFine));
    this.#gl.bufferSubData(this.#gl.UNIFORM_BUFFER, 0, makeUniforms(renderFrame));
    this.#geometry.isInFrustum = makeFrustumTest(projection, width, height);

    const step = this.#getCollapseStep(renderFrame);
    if (hasNewRuins || step !== this.#cityShadowStep)
      this.#targets.renderShadow("city", () => runPasses(this.#pipeline.city_shadow, []));
    this.#cityShadowStep = step;
    if (this.#showsMachineShadow(renderFrame)) this.#updateMachineShadow(renderState, runPasses);
    const style = showsBlueprint ? "BLUEPRINT" : level.define;
    this.#targets.renderMain(isFine, () => {
      this.#targets.maskCoveredRects(coveredRects, height);
      runPasses(this.#pipeline.main, [style]);
    });
  }

  /**
   * Returns whether the displayed shot moves any piece of a ruin, before or after its impact.
   * @param {RenderFrame["renderState"]} renderState
   */
  #hasMovingPieces({ isFired, constants }) {
    const { assemblies } = this.#geometry;
    return isFired && assemblies.some(({ shot }) => shot === constants[ShotConstant.SHOT]);
  }

  /**
   * Returns a value that changes whenever the moving pieces need a new shadow map; −1 if none moves.
   * @param {RenderFrame} renderFrame
   */
  #getCollapseStep({ renderState, level }) {
    if (!level.shadows || !this.#hasMovingPieces(renderState)) return -1;
    const rate = this.#pipeline.collapse_shadow_rates[level.fine ? "fine" : "other"];
    return Math.ceil(rate * Math.max(renderState.timeSinceEnd, 0));
  }

  /** @param {RenderFrame} renderFrame */
  #showsMachineShadow({ renderState, level, showsBlueprint }) {
    const [min, max] = this.#pipeline.machine_shadow_bounds.map((corner) =>
      addScaled([0, 0, 0], corner, renderState.constants[ShotConstant.REACH]),
    );
    return !showsBlueprint && level.shadows && this.#geometry.isInFrustum?.(min, max);
  }

  /**
   * @param {RenderFrame["renderState"]} renderState
   * @param {(passes: Pass[], defines: string[]) => void} runPasses
   */
  #updateMachineShadow({ renderModel, frame }, runPasses) {
    const time = frame[Channel.TIME];
    const isNewModel = renderModel !== this.#shadowKey.renderModel;
    if (isNewModel)
      this.#targets.renderShadow("camp", () => runPasses(this.#pipeline.camp_shadow, []));
    if (isNewModel || time !== this.#shadowKey.time) {
      this.#targets.renderShadow("machine", () => runPasses(this.#pipeline.machine_shadow, []));
    }
    this.#shadowKey = { renderModel, time };
  }

  /** @type {(pass: Pass, sources: import("./geometry.js").Sources, defines: string[]) => void} */
  #runPass(pass, sources, defines) {
    const gl = this.#gl;
    if (this.#geometry.isPassEmpty(pass)) return; // Its program is compiled when first needed.
    /** @type {(capability: number, isEnabled: boolean) => void} */
    const setCapability = (capability, isEnabled) =>
      isEnabled ? gl.enable(capability) : gl.disable(capability);
    this.#programs.useProgram(pass.file, pass.define ? [...defines, pass.define] : defines);
    setCapability(gl.DEPTH_TEST, pass.depth !== "off");
    setCapability(gl.BLEND, pass.blend === true);
    setCapability(
      gl.CULL_FACE,
      pass.group !== undefined || pass.each === "part" || pass.each === "assembly",
    );
    gl.depthMask(pass.depth === undefined);
    this.#geometry.draw(pass, sources);
  }
}
