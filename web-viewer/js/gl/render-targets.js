// The render targets: the material texture, the shadow maps and the main framebuffer.
import { EARTH_ATLAS_UNIT, MATERIALS_UNIT, SHADOWS_UNIT } from "./programs.js";

const MATERIAL_SIZE = 256;
const MATERIAL_LAYERS = 13;
const MIP_LEVELS = 9;

// common.glsl expects these sizes, with the city's map in layer 0 and the machine's in layer 1.
const SHADOW_LAYERS = 2;
const CITY_SHADOW_SIZE = 2048;
const MACHINE_SHADOW_SIZE = 1024;

export class RenderTargets {
  #gl;
  #anisotropy;
  #shadows;
  #shadowFramebuffers;
  #multisampleFramebuffer;
  #multisampleSize = "";
  /** @type {WebGLRenderbuffer[]} */
  #multisampleBuffers = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} mayBeSoftware
   */
  constructor(gl, mayBeSoftware) {
    // llvmpipe's anisotropic filter can run for minutes over ground that reaches the horizon.
    this.#anisotropy = mayBeSoftware ? null : gl.getExtension("EXT_texture_filter_anisotropic");
    this.#gl = gl;
    this.#shadows = gl.createTexture();
    this.#shadowFramebuffers = {
      city: gl.createFramebuffer(),
      camp: gl.createFramebuffer(),
      machine: gl.createFramebuffer(),
    };
    this.#multisampleFramebuffer = gl.createFramebuffer();

    gl.activeTexture(gl.TEXTURE0 + SHADOWS_UNIT);
    const target = gl.TEXTURE_2D_ARRAY;
    gl.bindTexture(target, this.#shadows);
    const citySize = CITY_SHADOW_SIZE;
    gl.texStorage3D(target, 1, gl.DEPTH_COMPONENT16, citySize, citySize, SHADOW_LAYERS);
    gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE); // Cheaper than repeating.
    gl.texParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    const { city, machine } = this.#shadowFramebuffers;
    for (const [layer, framebuffer] of [city, machine].entries()) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.#shadows, 0, layer);
    }

    const campDepth = gl.createRenderbuffer();
    const size = MACHINE_SHADOW_SIZE;
    gl.bindRenderbuffer(gl.RENDERBUFFER, campDepth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT16, size, size);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#shadowFramebuffers.camp);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, campDepth);
  }

  /** @param {(layer: number) => void} draw */
  renderMaterials(draw) {
    const gl = this.#gl;
    const target = gl.TEXTURE_2D_ARRAY;
    const texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + MATERIALS_UNIT);
    gl.bindTexture(target, texture);
    gl.texStorage3D(target, MIP_LEVELS, gl.RGBA8, MATERIAL_SIZE, MATERIAL_SIZE, MATERIAL_LAYERS);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.viewport(0, 0, MATERIAL_SIZE, MATERIAL_SIZE);
    for (let layer = 0; layer < MATERIAL_LAYERS; layer++) {
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, layer);
      draw(layer);
    }
    gl.generateMipmap(target);
  }

  /** @param {() => void} draw Runs earth-atlas.glsl, which reads the materials. */
  renderEarthAtlas(draw) {
    const gl = this.#gl;
    const [width, height] = [2 * MATERIAL_SIZE, 4 * MATERIAL_SIZE];
    const texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + EARTH_ATLAS_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.viewport(0, 0, width, height);
    draw();
  }

  /** @param {boolean} isFine Enables trilinear and anisotropic filtering. */
  setMaterialFilter(isFine) {
    const gl = this.#gl;
    const filter = isFine ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR_MIPMAP_NEAREST;
    const anisotropy = this.#anisotropy;
    gl.activeTexture(gl.TEXTURE0 + MATERIALS_UNIT);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, filter);
    if (anisotropy) {
      gl.texParameterf(gl.TEXTURE_2D_ARRAY, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, isFine ? 8 : 1);
    }
  }

  /**
   * Renders the shadow map of `caster`. The static "camp" map is cached, and "machine" is drawn over
   * a copy of that map, so "machine" must be rendered again after "camp".
   * @param {"city" | "camp" | "machine"} caster
   * @param {() => void} draw
   */
  renderShadow(caster, draw) {
    const gl = this.#gl;
    const size = caster === "city" ? CITY_SHADOW_SIZE : MACHINE_SHADOW_SIZE;
    gl.activeTexture(gl.TEXTURE0 + SHADOWS_UNIT);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, null); // Prevents a feedback loop.
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#shadowFramebuffers[caster]);
    gl.viewport(0, 0, size, size);
    gl.depthMask(true);
    if (caster === "machine") {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#shadowFramebuffers.camp);
      gl.blitFramebuffer(0, 0, size, size, 0, 0, size, size, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    } else {
      gl.clear(gl.DEPTH_BUFFER_BIT);
    }
    draw();
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, this.#shadows);
  }

  /** @type {(isAntialiased: boolean, draw: () => void) => void} */
  renderMain(isAntialiased, draw) {
    const gl = this.#gl;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    gl.bindFramebuffer(gl.FRAMEBUFFER, isAntialiased ? this.#multisampleFramebuffer : null);
    if (isAntialiased) this.#resizeMultisampleBuffers(width, height);
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    draw();
    if (!isAntialiased) return;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  /**
   * Clears the depth of `rects` to 0, so that the depth test rejects their fragments.
   * @param {import("../model/projection.js").Rect[]} rects
   * @param {number} windowHeight
   */
  maskCoveredRects(rects, windowHeight) {
    const gl = this.#gl;
    const scale = gl.drawingBufferHeight / windowHeight;
    const margin = 2 + Math.ceil(2 * scale); // For rounded corners and canvas upscaling.
    gl.enable(gl.SCISSOR_TEST);
    for (const { left, top, right, bottom } of rects) {
      const [width, height] = [right - left, bottom - top].map((size) =>
        Math.max(scale * size - 2 * margin, 0),
      );
      gl.scissor(scale * left + margin, scale * (windowHeight - bottom) + margin, width, height);
      gl.clearBufferfv(gl.DEPTH, 0, [0]);
    }
    gl.disable(gl.SCISSOR_TEST);
  }

  /** @type {(width: number, height: number) => void} */
  #resizeMultisampleBuffers(width, height) {
    const gl = this.#gl;
    if (this.#multisampleSize === `${width} ${height}`) return;
    this.#multisampleSize = `${width} ${height}`;
    for (const renderbuffer of this.#multisampleBuffers) gl.deleteRenderbuffer(renderbuffer);
    this.#multisampleBuffers = [
      [gl.RGB8, gl.COLOR_ATTACHMENT0],
      [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT],
    ].map(([format, attachment]) => {
      const renderbuffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
      return renderbuffer;
    });
  }
}
