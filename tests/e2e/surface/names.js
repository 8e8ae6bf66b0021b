// Turns the programs' output into flat lists of names, such as "sliders.pin_angle.min".

/** Keys whose values are also public names. */
const ENUMERATED_KEYS = new Set(["type", "key", "kind", "code", "does", "role", "page", "field"]);

/** Returns the path of every member of `value`, and "path=value" for each enumerated member. */
export function listPaths(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((item) => listPaths(item, path));
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, member]) => {
    const memberPath = path ? `${path}.${key}` : key;
    const isEnumerated = ENUMERATED_KEYS.has(key) && /^[a-z_]+$/.test(member);
    return [
      isEnumerated ? `${memberPath}=${member}` : memberPath,
      ...listPaths(member, memberPath),
    ];
  });
}

/** Returns the column names in the first line of `csv`, without spaces. */
export const listColumns = (csv) =>
  csv.replace("\ufeff", "").split(/\r?\n/)[0].replaceAll(" ", "").split(",");

/** Returns the first capture group of each match of `pattern` in `text`. */
export const listMatches = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
