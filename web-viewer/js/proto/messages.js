/**
 * The JSON messages of docs/protocol.md, as types of the fields that this viewer reads.
 *
 * @typedef {number | string | boolean} Value
 * @typedef {[number, number, number]} Vec3
 * @typedef {{key: string, label: string}} KeyAndLabel
 * @typedef {string} Units A key of `hello.formats`, which starts with "metric" or "imperial".
 * @typedef {[number, number, number, string]} Format Upper limit, factor, decimal count and suffix.
 *
 * @typedef {object} Parameter
 * @property {string} key
 * @property {string} label
 * @property {string} unit
 * @property {string} group
 * @property {string} help
 * @property {"number" | "whole" | "switch" | "choice"} kind
 * @property {string[]} [choices]
 * @property {string[]} [choice_labels]
 * @property {Command} [command] Is sent in place of `config`, with the choice as its `field`.
 * @property {string} [field]
 *
 * @typedef {KeyAndLabel & {group: string, unit: string, channel: number, factor: number}} Readout
 *
 * @typedef {"blend_seconds" | "gentle_blend_seconds" | "hop" | "settle_seconds" | "drift_angle"
 *   | "drift_rate" | "steepest_orbit" | "least_zoom" | "most_zoom" | "turn_per_pixel"
 *   | "zoom_per_notch" | "least_buffer" | "most_buffer" | "buffer_growth" | "buffer_decay"
 *   | "skip_beyond" | "paused_skip_beyond" | "pace_per_frame" | "slowest_pace" | "fastest_pace"
 *   | "hold_seconds" | "event_delay_seconds" | "close_up_margin"} TuningKey
 * @typedef {Record<TuningKey, number> & {replay_speeds: number[], view_names: Record<string, string>}} Tuning
 *
 * @typedef {object} Hello
 * @property {"hello"} type
 * @property {number} protocol
 * @property {number} you
 * @property {boolean} moved
 * @property {string} language
 * @property {boolean} [relabel] Only the text differs from the last hello's.
 * @property {number | null} clock Null on the offline page.
 * @property {string} origin
 * @property {string} fine_print
 * @property {boolean} offline_page
 * @property {Parameter[]} parameters
 * @property {string[]} [closed_groups]
 * @property {KeyAndLabel[]} presets
 * @property {KeyAndLabel[]} targets
 * @property {KeyAndLabel[]} phases
 * @property {Readout[]} readouts
 * @property {Record<Units, Record<string, Format[]>>} formats
 * @property {Tuning} feel
 * @property {import("./audio.js").AudioDescription} audio
 *
 * @typedef {{min: number, max: number, step: number, value: number}} Range
 * @typedef {Range & {text: string, unit: string, locked: boolean, hidden?: boolean}} Slider
 * @typedef {{kind: string, heading: string, text: string}} Verdict
 * @typedef {{kind: string, text: string, position: Vec3}} Label
 * @typedef {{text: string, label: string, command?: Command}} DesignNotice
 *
 * @typedef {object} Membership
 * @property {"seat"} type
 * @property {"visitor" | "pupil" | "teacher" | "projector"} role
 * @property {number | null} pupil The id of a pupil; null for any other role.
 * @property {boolean} controls
 * @property {boolean} guessing
 * @property {Label[]} labels
 *
 * @typedef {object} Panels
 * @property {string} warning
 * @property {DesignNotice[]} [notices]
 * @property {DesignNotice | null} [notice_summary]
 * @property {boolean} keeps_machine
 * @property {string[][]} setup
 * @property {boolean} has_targets
 * @property {string | null} target_note
 * @property {{heading: string, text: string} | null} event
 * @property {string} target
 * @property {string[][]} figures
 * @property {Verdict} forecast
 * @property {Verdict | null} verdict
 * @property {Label[]} labels
 * @property {{label: string, type: string}} primary
 * @property {string} presence
 *
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} seq
 * @property {{undo: boolean, redo: boolean}} history
 * @property {string} phase
 * @property {number} tick
 * @property {number} time
 * @property {boolean} paused
 * @property {number} shot
 * @property {{position: Vec3, velocity: Vec3}} stone
 * @property {Record<string, number>} energy
 * @property {Record<string, Value>} config
 * @property {string} preset
 * @property {boolean} opened
 * @property {Record<string, Slider>} sliders
 * @property {Units} units
 * @property {string} language
 * @property {Record<string, unknown> | null} prediction
 * @property {Record<string, unknown> | null} result
 * @property {Vec3[]} arc
 * @property {Vec3[] | null} trail
 * @property {string} target
 * @property {number | null} target_distance
 * @property {Record<string, number>} damage
 * @property {number} viewers
 * @property {{count: number, viewer: number, news: string} | null} last_act
 * @property {{title: string, revealed: boolean} | null} lesson
 * @property {{key: string | null, status: "playing" | "won" | "lost", shots_left: number, stars: number} | null} level
 * @property {Panels} panels
 *
 * @typedef {{type: "error", code: string, message: string, labelled?: string, id?: number}} ErrorReply
 * @typedef {{type: "done", id: number, clock: number | null, limit?: ErrorReply, note?: string, token?: string}} DoneReply
 * @typedef {{type: "file", id: number, name: string, text: string}} FileReply
 * @typedef {DoneReply | ErrorReply | FileReply} Reply
 * @typedef {Hello | Membership | State | Reply | import("./pages.js").Page} Message
 * @typedef {{type: string} & Record<string, unknown>} Command
 */

import { _ } from "./language.js";

export const PROTOCOL_VERSION = 1;
export const MAX_COMMAND_BYTES = 51200; // [bytes]

/** @type {ErrorReply} */
export const OFFLINE = {
  type: "error",
  code: "offline",
  get message() {
    return _("There is no connection to the server.");
  },
};

/** @type {ErrorReply} The command was sent, and may or may not have been executed. */
export const UNCONFIRMED = {
  type: "error",
  code: "offline",
  get message() {
    return _("The connection was lost before the server answered.");
  },
};

/** @type {ErrorReply} */
export const EXPIRED = {
  type: "error",
  code: "expired",
  get message() {
    return _("The connection was too slow, so the command was dropped.");
  },
};

/**
 * @param {Reply} reply
 * @returns {boolean} Whether `reply` reports a lost connection or an expired command.
 */
export function isDropped(reply) {
  return reply.type === "error" && [OFFLINE.code, EXPIRED.code].includes(reply.code);
}
