// Parses pipeline.json, the render passes of both viewers.
/** @import {Vec3} from "../proto/messages.js" */

/**
 * @typedef {{location: number, size: number, type: string, offset: number}} Attribute
 * @typedef {{stride: number, attributes: Attribute[]}} Layout
 *
 * @typedef {object} Pass
 * @property {string} file
 * @property {string} [define]
 * @property {number} [group] The scene mesh group to draw. Without it, the pass draws a quad.
 * @property {string} [each] The record type that has one instance per record.
 * @property {number} [count] The instance count, if there is no `each`.
 * @property {"test" | "off"} [depth] By default, depth is both tested and written.
 * @property {boolean} [blend]
 * @property {boolean} [cull] Whether to skip patches outside the frustum.
 * @property {boolean} [flush] Whether the native viewer calls glFlush() after this pass.
 * @property {string[]} [when] Conditions that must all hold.
 *
 * @typedef {object} Pipeline
 * @property {Record<string, Layout>} layouts
 * @property {import("../model/quality.js").QualityRules} quality
 * @property {Pass[]} materials
 * @property {Pass[]} earth_atlas
 * @property {Pass[]} city_shadow
 * @property {{fine: number, other: number}} collapse_shadow_rates Redraws of the city's shadow while pieces move [Hz].
 * @property {Pass[]} camp_shadow
 * @property {Pass[]} machine_shadow
 * @property {Vec3[]} machine_shadow_bounds The shadow's bounding box, in units of the machine's reach.
 * @property {Pass[]} main
 * @property {Map<string, string>} sources
 */

export const COMMON_FILE = "common.glsl";

/** @type {(files: Record<string, string>) => Pipeline} `files` has the text of each, by its name. */
export function parsePipeline(files) {
  return { ...JSON.parse(files["pipeline.json"]), sources: new Map(Object.entries(files)) };
}
