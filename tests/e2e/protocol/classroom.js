// Shared helpers for the classroom tests.
import assert from "node:assert/strict";
import { SMALL_MACHINE } from "./fixtures.js";

export const makeAuthHeaders = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** Creates a class and connects its teacher. A shot of the default `design` lasts about 1 s. */
export async function startClass(daemon, design = SMALL_MACHINE) {
  const response = await daemon.request("/classes", {
    method: "POST",
    body: JSON.stringify(design),
  });
  assert.equal(response.status, 200, response.text);
  const room = makeClassHandle(daemon, response.json());
  return { ...room, teacher: await room.enter(room.secret) };
}

/** Returns WebSocket and HTTP helpers for the existing class `code`. */
export function makeClassHandle(daemon, { code, secret }) {
  return {
    code,
    secret,
    async enter(token, projector = false) {
      const client = await daemon.join(code);
      await client.runCommand({ type: "enter", token, projector });
      return Object.assign(client, { token });
    },
    async join(nickname) {
      const client = await daemon.join(code);
      const reply = await client.sendCommand({ type: "join", nickname });
      assert.equal(reply.type, "done", reply.message);
      return Object.assign(client, { token: reply.token, id: client.getLatest("seat").pupil });
    },
    get: (path, token) => daemon.request(`/r/${code}/${path}`, { headers: makeAuthHeaders(token) }),
    post: (command, token) =>
      daemon.request(`/r/${code}/command`, {
        method: "POST",
        body: JSON.stringify(command),
        headers: makeAuthHeaders(token),
      }),
  };
}

/** Returns the state of `client` after a round trip, which flushes all pending messages. */
export const syncState = (client) => client.runCommand({ type: "view" });

/** Fires with the parameters in `values`, plays in real time, and returns the state at impact. */
export async function fireAndAwaitImpact(client, values = {}) {
  await client.runCommand({ type: "reset" });
  await client.runCommand({ type: "config", values });
  const { phase } = await client.runCommand({ type: "fire" });
  return phase === "impact"
    ? client.state
    : client.waitForState((state) => state.phase === "impact");
}

/** Opens `page`, and returns the first page message that satisfies `predicate`. */
export async function openPage(client, page, predicate = () => true) {
  await client.runCommand({ type: "view", page });
  return client.waitFor(
    (message) => message.type === "page" && message.page === page && predicate(message),
  );
}

export const findButton = ({ blocks }, label) =>
  blocks?.flatMap(({ buttons }) => buttons ?? []).find((button) => button.label === label);

export const getTableRows = (page) => page.blocks.find(({ kind }) => kind === "table")?.rows ?? [];

/** Parses RFC 4180 CSV into one object per row, keyed by the header. */
export function readCsv(text) {
  const cells = text.replace(/^\ufeff/, "").matchAll(/(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r\n)/gy);
  const rows = [[]];
  for (const [, quoted, plain, end] of cells) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end !== ",") rows.push([]);
  }
  const [header, ...body] = rows.slice(0, -1);
  for (const row of body) assert.equal(row.length, header.length);
  return body.map((row) => Object.fromEntries(row.map((cell, i) => [header[i], cell])));
}

/** Returns the text of every text block and button of a page. */
export const getPageText = (page) =>
  page.blocks
    .flatMap((block) => block.buttons?.map(({ label }) => label) ?? [block.rows ? "" : block.text])
    .join("\n");

/** Returns the rows of a page's first table, each as an object keyed by the column headings. */
export function getTableRecords(page) {
  const [headings, ...rows] = getTableRows(page);
  return rows.map((row) => Object.fromEntries(row.map((cell, index) => [headings[index], cell])));
}
