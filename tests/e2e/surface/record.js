// Prints released.json. Run it at each release, with TREBUCHET_BIN at that release's programs.
import { collectCommandLineNames } from "./command-lines.js";
import { collectProtocolNames } from "./protocol.js";

const names = { ...collectCommandLineNames(), ...(await collectProtocolNames()) };
const entries = Object.entries(names).map(([surface, list]) => [
  surface,
  [...new Set(list)].sort().join(" "),
]);
console.log(JSON.stringify(Object.fromEntries(entries), null, 2));
