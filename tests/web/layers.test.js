// Checks the direction of imports between the directories of web-viewer/js.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const SOURCE_DIRECTORY = new URL("../../web-viewer/js/", import.meta.url);
const LAYERS = ["proto", "model", "net", "gl", "ui/widgets", "ui/panels", "ui", "app"];

const getLayerIndex = ({ href }) =>
  LAYERS.findIndex((layer) => href.startsWith(`${SOURCE_DIRECTORY.href}${layer}/`));

test("each module imports only from its own layer and from lower ones", () => {
  const paths = readdirSync(SOURCE_DIRECTORY, { recursive: true }).filter((path) =>
    path.endsWith(".js"),
  );
  assert.ok(paths.includes("app/main.js"));
  for (const path of paths) {
    const url = new URL(path, SOURCE_DIRECTORY);
    assert.ok(getLayerIndex(url) >= 0, `${path} is in no layer`);
    for (const [, specifier] of readFileSync(url, "utf8").matchAll(/ from "(.+)";$/gm)) {
      const isAllowed = getLayerIndex(new URL(specifier, url)) <= getLayerIndex(url);
      assert.ok(isAllowed, `${path} imports ${specifier}`);
    }
  }
});
