// Compiles and caches each shader variant on first use.
import { COMMON_FILE } from "./pipeline.js";

export const MATERIALS_UNIT = 0;
export const SHADOWS_UNIT = 1;
export const PIECES_UNIT = 2;
export const EARTH_ATLAS_UNIT = 3;

export class Programs {
  #gl;
  #sources;
  /** @type {Map<string, WebGLProgram>} */
  #cache = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Map<string, string>} sources
   */
  constructor(gl, sources) {
    this.#gl = gl;
    this.#sources = sources;
  }

  /**
   * Binds the program for `file` and `defines`.
   * @param {string} file
   * @param {string[]} defines
   */
  useProgram(file, defines) {
    const key = `${file} ${defines}`;
    const program = this.#cache.get(key) ?? this.#linkProgram(file, defines);
    this.#cache.set(key, program);
    this.#gl.useProgram(program);
    return program;
  }

  /** @type {(file: string, defines: string[]) => WebGLProgram} */
  #linkProgram(file, defines) {
    const gl = this.#gl;
    const program = gl.createProgram();
    const shaders = /** @type {const} */ (["VERTEX", "FRAGMENT"]).map((stage) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(gl[`${stage}_SHADER`]));
      const macros = [stage, ...defines].map((name) => `#define ${name}`);
      const sources = [COMMON_FILE, file].map((name) => this.#sources.get(name));
      gl.shaderSource(shader, ["#version 300 es", ...macros, ...sources].join("\n"));
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = shaders.map((shader) => gl.getShaderInfoLog(shader));
      const log = logs.join("") + gl.getProgramInfoLog(program);
      throw new Error(`${file} would not compile: ${log}`);
    }
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, "materials"), MATERIALS_UNIT);
    gl.uniform1i(gl.getUniformLocation(program, "shadows"), SHADOWS_UNIT);
    gl.uniform1i(gl.getUniformLocation(program, "pieces"), PIECES_UNIT);
    gl.uniform1i(gl.getUniformLocation(program, "earth_atlas"), EARTH_ATLAS_UNIT);
    return program;
  }
}
