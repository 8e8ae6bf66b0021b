// Reads the assets that scripts/inline.js has put in the offline page, gzipped and in base 85.

const assets = JSON.parse(document.getElementById("assets")?.textContent ?? "");

function decodeBase85(/** @type {{size: number, text: string}} */ { size, text }) {
  const digits = text.replaceAll("x", "<").replaceAll("y", "\\");
  const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let index = 0, word = 0; index < digits.length; index++) {
    word = (index % 5 === 0 ? 0 : 85 * word) + digits.charCodeAt(index) - 35;
    if (index % 5 === 4) words.setUint32(((index - 4) / 5) * 4, word);
  }
  return words.buffer.slice(0, size);
}

/** @param {"room" | "shaders"} name */
export function readAsset(name) {
  const gzip = new Blob([decodeBase85(assets[name])]).stream();
  return new Response(gzip.pipeThrough(new DecompressionStream("gzip")));
}
