// Extracts the translatable text of the C, JavaScript, HTML, lessons and levels as a PO template.
import { readdirSync, readFileSync } from "node:fs";
import { formatEntry, parseEntries, runTool } from "./po.js";

const C_KEYWORDS = [
  "_",
  "C_:1c,2",
  "TREB_ID",
  "TREB_CONTEXT_ID:1c,2",
  "TREB_MESSAGE",
  "TREB_PLURAL:1,2",
  "TREB_FAIL:3",
  "TREB_FORMAT:2",
  "TREB_LIST:2",
  "TREB_LABEL",
  "TREB_LABEL_CELL",
  "treb_translate_plural:1,2",
];
const JAVASCRIPT_KEYWORDS = ["_", "N_", "pgettext:1c,2", "ngettext:1,2"];
/** In a lesson or level, the keys whose value, or whose array's items, are shown to users. */
const JSON_TEXT_KEYS = new Set(
  "title summary question reveal label text prompt note teacher_note choices explanation".split(
    " ",
  ),
);
const HTML_TEXT_ATTRIBUTE = /\s(?:title|aria-label|placeholder|alt)="([^"]*)"/g;
const HTML_VOID_TAGS = new Set("area base br col hr img input link meta source wbr".split(" "));
const HTML_SKIPPED_TAGS = new Set(["script", "style", "noscript"]);
const HTML_ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };
const HEADER = { id: "", files: [], forms: ["Content-Type: text/plain; charset=UTF-8\n"] };

function listFiles(directories, pattern) {
  const listDirectory = (directory) =>
    readdirSync(directory, { withFileTypes: true }).flatMap((item) => {
      const path = `${directory}/${item.name}`;
      return item.isDirectory() ? listDirectory(path) : [path];
    });
  return directories
    .flatMap(listDirectory)
    .filter((path) => pattern.test(path))
    .sort();
}

function runXgettext(language, keywords, files) {
  const options = ["--from-code=UTF-8", "--add-comments=TRANSLATORS:", "--add-location=file"];
  const keywordOptions = ["", ...keywords].map((keyword) => `-k${keyword}`);
  const args = [`-L${language}`, ...options, ...keywordOptions, "--force-po", "-o-", ...files];
  return parseEntries(runTool("xgettext", args));
}

/** Returns the texts in `value`, which is under `key` in a lesson or level. */
function findJsonTexts(value, key = "") {
  if (typeof value === "string") return JSON_TEXT_KEYS.has(key) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => findJsonTexts(item, key));
  return Object.entries(value ?? {}).flatMap(([name, item]) => findJsonTexts(item, name));
}

function decodeEntity(entity, name) {
  const text = name.startsWith("#")
    ? String.fromCodePoint(`0${name.slice(1)}`)
    : HTML_ENTITIES[name];
  if (!text) throw new Error(`HTML_ENTITIES has no entry for ${entity}.`);
  return text;
}

/** Returns the text nodes and text attributes of `html` that are outside translate="no". */
function findHtmlTexts(html) {
  const texts = [];
  const skipFlags = []; // For each open element, whether its text is skipped.
  const tokens = html.matchAll(
    /<!--[^]*?-->|<![^>]*>|<(\/?)([\w-]+)((?:"[^"]*"|[^">])*)>|([^<]+)/g,
  );
  for (const [, closingSlash, tag, attributes, text] of tokens) {
    if (text && !skipFlags.at(-1)) texts.push(text);
    if (closingSlash) skipFlags.pop();
    if (closingSlash || !tag) continue;
    const isSkipped =
      skipFlags.at(-1) || HTML_SKIPPED_TAGS.has(tag) || attributes.includes('translate="no"');
    if (!isSkipped) texts.push(...[...attributes.matchAll(HTML_TEXT_ATTRIBUTE)].map((m) => m[1]));
    if (!HTML_VOID_TAGS.has(tag) && !attributes.endsWith("/")) skipFlags.push(isSkipped);
  }
  return texts
    .map((text) =>
      text
        .replace(/\s+/g, " ")
        .trim()
        .replace(/&(#?\w+);/g, decodeEntity),
    )
    .filter((text) => /\p{L}{2}/u.test(text));
}

function extractFromFiles(files, findTexts) {
  const makeEntry = (id, file) => ({ id, forms: [""], files: [file], comments: [], flags: [] });
  return files.flatMap((file) =>
    findTexts(readFileSync(file, "utf8")).map((id) => makeEntry(id, file)),
  );
}

/** Returns the key that identifies `entry` in a catalogue. */
export const getEntryKey = ({ context, id }) => `${context ?? ""}\u0004${id}`;

/** Returns the template for the sources under the working directory, as PO text. */
export function extractTemplate() {
  const extracted = [
    ...runXgettext("C", C_KEYWORDS, listFiles(["proto", "simd", "viewer"], /\.[ch]$/)),
    ...runXgettext("JavaScript", JAVASCRIPT_KEYWORDS, listFiles(["web-viewer"], /\.js$/)),
    ...extractFromFiles(listFiles(["web-viewer"], /\.html$/), findHtmlTexts),
    ...extractFromFiles(listFiles(["lessons", "levels"], /\.json$/), (text) =>
      findJsonTexts(JSON.parse(text)),
    ),
  ];
  const entries = new Map();
  for (const entry of extracted) {
    if (/^(\{[^}]*\}|\s)*$/.test(entry.id)) continue; // The header, or only placeholders.
    const first = entries.get(getEntryKey(entry)) ?? { files: [], comments: [], flags: [] };
    // Only the native viewer has printf() templates. Elsewhere xgettext misreads "5% of" as one.
    const isNative = entry.files.some((file) => file.startsWith("viewer/"));
    entries.set(getEntryKey(entry), {
      ...(first.pluralId ? first : entry),
      files: [...new Set([...first.files, ...entry.files])],
      comments: [...new Set([...first.comments, ...entry.comments])],
      flags: isNative ? entry.flags.filter((flag) => flag === "c-format") : first.flags,
    });
  }
  return [HEADER, ...entries.values()].map(formatEntry).join("\n");
}
