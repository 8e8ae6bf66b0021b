// Owns the canvas and its GL context, and recreates the renderer after a context loss.
import { parsePipeline } from "../gl/pipeline.js";
import { Renderer } from "../gl/renderer.js";
import { Quality } from "../model/quality.js";
import { _, N_ } from "../proto/language.js";
import { decodePacket } from "../proto/wire.js";

const MAX_PIXEL_RATIO = 2;

export class RenderWindow {
  /** The message id of why rendering has stopped, or "". */
  #errorId = "";
  #errorCause = "";
  /** @type {Renderer | null} */
  #renderer = null;
  #canvas;
  /** @type {Quality | null} */
  #quality = null;
  /** The largest width or height that this GPU can render to. WebGL2 guarantees only 2048 [px]. */
  #maxBufferSize = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** Why rendering has stopped, or "". */
  get errorMessage() {
    return _(this.#errorId, this.#errorCause);
  }

  /** @param {Pick<import("../net/connection.js").Connection, "fetchScene" | "fetchShaders">} connection */
  async start(connection) {
    const assets = Promise.all([
      connection.fetchShaders().then(parsePipeline),
      connection.fetchScene(),
    ]);
    const gl = this.#canvas.getContext("webgl2", { alpha: false, antialias: false });
    const [pipeline, scene] = await assets;
    if (!gl) {
      this.#errorId = N_(
        "There is no picture: this browser has no WebGL2. Turn on its hardware acceleration, or try a current Chrome, Edge, Firefox or Safari. The controls and figures still work.",
      );
      return;
    }
    const debugInfo = gl.getExtension("WEBGL_debug_renderer_info");
    const rendererName = gl.getParameter(debugInfo?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    const requestedLevel = new URLSearchParams(location.search).get("quality");
    const quality = new Quality(pipeline.quality, rendererName, requestedLevel);
    this.#quality = quality;

    const createRenderer = () => {
      this.#maxBufferSize = Math.min(
        gl.getParameter(gl.MAX_TEXTURE_SIZE),
        gl.getParameter(gl.MAX_RENDERBUFFER_SIZE),
      );
      this.#renderer = new Renderer(gl, pipeline, decodePacket(scene), quality.mayBeSoftware);
      this.#errorId = "";
    };
    this.#canvas.addEventListener("webglcontextrestored", createRenderer);
    this.#canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // Allows the context to be restored.
      this.#renderer = null;
      this.#errorId = N_("The graphics were reset. Restoring the picture…");
    });
    createRenderer();
  }

  /**
   * @param {Omit<import("../gl/renderer.js").RenderFrame, "level">} renderFrame
   * @param {number} seconds The duration of the last frame.
   * @returns {boolean} Whether `renderFrame` was drawn.
   */
  draw(renderFrame, seconds) {
    if (!this.#renderer || !this.#quality) return false;
    this.#quality.addFrameTime(seconds);
    const { level } = this.#quality;
    const pixelRatio = level.fine ? Math.min(devicePixelRatio, MAX_PIXEL_RATIO) : 1;
    const maxScale = this.#maxBufferSize / Math.max(renderFrame.width, renderFrame.height);
    const scale = Math.min(level.scale * pixelRatio, maxScale);
    const width = Math.round(renderFrame.width * scale);
    const height = Math.round(renderFrame.height * scale);

    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (canvas.dataset.quality !== level.name) canvas.dataset.quality = level.name;
    try {
      this.#renderer.draw({ ...renderFrame, level });
    } catch (error) {
      this.handleFailure(error);
    }
    return this.#renderer !== null;
  }

  /** @param {unknown} error */
  handleFailure(error) {
    this.#renderer = null;
    this.#errorId = N_("There is no picture: {1}");
    this.#errorCause = error instanceof Error ? error.message : String(error);
  }
}
