// Decoding of binary messages.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decodePacket } from "../../../web-viewer/js/proto/wire.js";

test("a binary message whose section sizes do not match its length is an error", () => {
  assert.equal(decodePacket(new Uint32Array([4, 0, 0, 1, 4, 7]).buffer).sections[0].offset, 20);
  assert.throws(() => decodePacket(new Uint32Array([4, 0, 0, 1, 8, 7]).buffer), RangeError);
  assert.throws(() => decodePacket(new Uint32Array([4, 0, 0, 99]).buffer), RangeError);
});
