// Decodes the binary messages of docs/protocol.md.
/** @import {Vec3} from "./messages.js" */

export const PacketKind = { FRAMES: 1, DESIGN: 2, SHOT: 3, MARKS: 4, SCENE: 5 };
export const ModelSection = { CONSTANTS: 0, FRAMES: 1, PATH: 2, PARTS: 3 };
export const Site = { CITY: 0, FIELD: 1, GARDEN: 2, INDOOR: 3 };
export const FRAME_RATE = 120;
export const FRAME_FLOATS = 40;

/** Offsets in treb_frame [floats]. */
export const Channel = {
  TIME: 0,
  PHASE: 1,
  BEAM_ANGLE: 2,
  WEIGHT: 4,
  POUCH: 8,
  RING: 12,
  STONE: 16,
  VELOCITY: 20,
  CHASE_EYE: 24,
  CHASE_TARGET: 28,
};

/** Offsets in treb_shot_constants [floats]. */
export const ShotConstant = {
  AIM_SIN: 0,
  AIM_COS: 1,
  LONG_ARM: 3,
  END_TIME: 11,
  RELEASE_TIME: 17,
  IS_FLAT: 18,
  REACH: 22,
  SHOT: 24,
  GRAVITY: 27,
  MACHINE_VIEW: 28,
  WIDE_VIEW: 36,
  RELEASE_VIEW: 44,
};

/**
 * @typedef {object} Packet
 * @property {number} kind
 * @property {number} shot
 * @property {number} first
 * @property {ArrayBuffer} buffer The whole message.
 * @property {{offset: number, size: number}[]} sections In bytes.
 */

const HEADER_WORDS = 4;
const VERTEX_WORDS = 7;
const PATCH_WORDS = 9;
const PART_WORDS = 16;
const ASSEMBLY_KIND = 10;
export const MARK_FLOATS = 12;

/**
 * Throws a RangeError if the section sizes do not match the length of `buffer`.
 * @param {ArrayBuffer} buffer
 */
export function decodePacket(buffer) {
  const [kind, shot, first, count] = new Uint32Array(buffer, 0, HEADER_WORDS);
  const sections = [];
  let offset = 4 * (HEADER_WORDS + count);
  for (const size of new Uint32Array(buffer, 4 * HEADER_WORDS, count)) {
    sections.push({ offset, size });
    offset += size;
  }
  if (offset !== buffer.byteLength) throw new RangeError("The daemon sent a damaged message.");
  return { kind, shot, first, buffer, sections };
}

/**
 * Turns packed-scene.bin into the SCENE message, in place: see simd/daemon/transport/packed_scene.h.
 * @param {ArrayBuffer} buffer
 */
export function unpackScene(buffer) {
  const [vertices, indices] = decodePacket(buffer).sections.map(
    ({ offset, size }) => new Uint32Array(buffer, offset, size / 4),
  );
  const columns = vertices.slice();
  for (let column = 0, source = 0; column < VERTEX_WORDS; column++) {
    for (let word = column; word < vertices.length; word += VERTEX_WORDS)
      vertices[word] = columns[source++];
  }
  for (let index = 1; index < indices.length; index++) indices[index] += indices[index - 1];
}

/**
 * @param {Packet} packet
 * @param {number} section
 * @returns {Float32Array} A view, not a copy.
 */
export function getFloats(packet, section) {
  const { offset, size } = packet.sections[section];
  return new Float32Array(packet.buffer, offset, size / 4);
}

/** @type {(floats: Float32Array, offset: number) => Vec3} */
export function readVec3(floats, offset) {
  return [floats[offset], floats[offset + 1], floats[offset + 2]];
}

/**
 * @param {Packet} scene
 * @returns {{group: number, first: number, count: number, min: Vec3, max: Vec3}[]}
 */
export function readPatches(scene) {
  const floats = getFloats(scene, 2);
  const words = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
  return Array.from({ length: floats.length / PATCH_WORDS }, (_, index) => {
    const offset = index * PATCH_WORDS;
    const [group, first, count] = words.subarray(offset);
    const [min, max] = [readVec3(floats, offset + 3), readVec3(floats, offset + 6)];
    return { group, first, count, min, max };
  });
}

/**
 * @param {Packet} renderModel
 * @param {number} section
 * @param {number} tag
 * @returns {number[]} Four floats from the first part in `section` if its last word is `tag`, or zeros.
 */
function readTaggedPart(renderModel, section, tag) {
  const floats = getFloats(renderModel, section);
  const words = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
  return words[PART_WORDS - 1] === tag ? [...floats.subarray(0, 4)] : [0, 0, 0, 0];
}

/** @type {(renderModel: Packet) => number[]} Returns its treb_linkage; zeros if its axle is fixed. */
export function readLinkage(renderModel) {
  return readTaggedPart(renderModel, ModelSection.PARTS, 1);
}

/** @type {(renderModel: Packet) => number[]} Returns its treb_wire_setting: site, projectile and two clearances. */
export function readSetting(renderModel) {
  return readTaggedPart(renderModel, ModelSection.PARTS + 1, 2);
}

/**
 * @typedef {object} Assembly A treb_assembly_record.
 * @property {number} index Among the records of its message.
 * @property {number} group
 * @property {number} cityPatch
 * @property {number} shot
 */

/** @type {(marks: Packet) => Assembly[]} */
export function readAssemblies(marks) {
  const floats = getFloats(marks, 0);
  const assemblies = [];
  for (let offset = 0; offset < floats.length; offset += MARK_FLOATS) {
    if (floats[offset + 10] !== ASSEMBLY_KIND) continue;
    const [group, cityPatch] = floats.subarray(offset);
    assemblies.push({ index: offset / MARK_FLOATS, group, cityPatch, shot: floats[offset + 8] });
  }
  return assemblies;
}
