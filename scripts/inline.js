// Inlines the web viewer, its shaders and the room's WebAssembly into one index.html.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const VIEWER_DIRECTORY = fileURLToPath(new URL("../web-viewer", import.meta.url));
const MODULE_OVERRIDES = { "js/net/connection.js": "js/net/offline-connection.js" };
const [outputDirectory] = process.argv.slice(2);

const readViewerFile = (name) => readFileSync(join(VIEWER_DIRECTORY, name), "utf8");
const encodeBase64 = (data) => Buffer.from(data).toString("base64");
const compress = (data) => gzipSync(data, { level: 9 });
const getCspHash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/**
 * Returns `data`, zero-padded to whole words, in the base 85 that offline-assets.js decodes. It is 6%
 * shorter than base64. The digits start at "#"; "x" and "y" replace the two that would need escapes.
 */
function encodeBase85(data) {
  const padded = Buffer.concat([data], 4 * Math.ceil(data.length / 4));
  const digits = Buffer.alloc((padded.length / 4) * 5).map((_, index) => {
    const word = padded.readUInt32BE(4 * Math.floor(index / 5));
    return 35 + (Math.floor(word / 85 ** (4 - (index % 5))) % 85);
  });
  const text = digits.toString().replaceAll("<", "x").replaceAll("\\", "y");
  return { size: data.length, text };
}

/** Empties the lines of `source` that hold only a comment, so that line numbers stay the same. */
function removeCommentLines(source) {
  const commentLines = /^ *(\/\/.*|\/\*\*(?:(?!\*\/)[^])*\*\/)$/gm;
  return source.replace(commentLines, (comment) => comment.replace(/.+/g, ""));
}

/** Adds module `name` and its dependencies to `imports`. A data: URL can import only bare names. */
function addModule(name, imports) {
  if (`app/${name}` in imports) return imports;
  imports[`app/${name}`] = "";
  const source = removeCommentLines(readViewerFile(MODULE_OVERRIDES[name] ?? name)).replace(
    /^((?:import|\}) .*from )"(\..+)";$/gm,
    (_, start, path) => {
      const dependency = posix.join(posix.dirname(name), path);
      addModule(dependency, imports);
      return `${start}"app/${dependency}";`;
    },
  );
  imports[`app/${name}`] =
    `data:text/javascript,${encodeURIComponent(`${source}//# sourceURL=app/${name}`)}`;
  return imports;
}

function makeAssetsJson() {
  const shaders = readdirSync(join(VIEWER_DIRECTORY, "shaders")).map((name) => [
    name,
    readViewerFile(`shaders/${name}`),
  ]);
  return JSON.stringify({
    room: encodeBase85(compress(readFileSync(join(outputDirectory, "wasm/room.wasm")))),
    shaders: encodeBase85(compress(JSON.stringify(Object.fromEntries(shaders)))),
  });
}

const page = readViewerFile("index.html");
const styles = [...page.matchAll(/rel="stylesheet" href="\/app\/(.+?)"/g)]
  .map(([, name]) => readViewerFile(name))
  .join("");
const importMap = JSON.stringify({ imports: addModule("js/app/main.js", {}) });
// A classic script, since an import map must be added before any module loads.
const entry = `addEventListener("DOMContentLoaded", async () => {
  const bytes = Uint8Array.from(atob("${encodeBase64(compress(importMap))}"), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const text = await new Response(stream).text();
  document.head.append(Object.assign(document.createElement("script"), { type: "importmap", text }));
  await import("app/js/app/main.js");
});`;
const policy = [
  "default-src 'none'",
  `script-src ${getCspHash(importMap)} ${getCspHash(entry)} data: 'wasm-unsafe-eval'`,
  `style-src ${getCspHash(styles)}`,
  "img-src data:",
];
const licences = [
  "Trebuchet:",
  readViewerFile("../LICENSE"),
  "It includes cJSON:",
  readFileSync(join(outputDirectory, "cjson/LICENSE")),
  "It includes utf8proc:",
  readFileSync(join(outputDirectory, "utf8proc/LICENSE.md")),
];
const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />
    <!--\n${licences.join("\n")}-->
    <link rel="icon" href="data:image/svg+xml;base64,${encodeBase64(readViewerFile("icon.svg"))}" />
    <style>${styles}</style>
    <script id="assets" type="application/json">${makeAssetsJson()}</script>
    <script>${entry}</script>
  </head>`;

const html = page.replace(/<link [^]*<\/head>/, () => head);
writeFileSync(join(outputDirectory, "index.html"), html);
console.log(
  `${join(outputDirectory, "index.html")}: ${Math.round(Buffer.byteLength(html) / 1000)} kB`,
);
