// Emulates a container engine, using the image that tests/deploy/image-check built.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { addCleanup, makeTempDirectory, watchDaemon } from "../e2e/support/daemon.js";

const runBuildah = (...args) => execFileSync("buildah", args, { encoding: "utf8" }).trim();

export const image = JSON.parse(runBuildah("inspect", "--type", "image", "trebuchet")).Docker
  .config;
const container = runBuildah("from", "--pull-never", "trebuchet");
export const root = runBuildah("mount", container);

/** Creates a volume as Docker does: a copy of the image's /data, with the same owner. */
export function createVolume() {
  const volume = join(makeTempDirectory(), "volume");
  execFileSync("cp", ["-a", join(root, "data"), volume]);
  return volume;
}

function makeRunArguments(service, volume, command) {
  return [
    ["run", "--network", "host", "--volume", `${volume}:/data`],
    service.cap_drop.map((name) => `--cap-drop=${name}`),
    Object.entries(service.environment).map(([name, value]) => `--env=${name}=${value}`),
    [container, "--", ...command],
  ].flat();
}

/** Like `docker compose exec`. */
export function runInContainer(service, volume, command, input) {
  return spawnSync("buildah", makeRunArguments(service, volume, command), { input });
}

/** Returns the deepest descendant of `pid`, because buildah does not forward signals. */
function findLastDescendant(pid) {
  const [child] = readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" "))
    .filter(Boolean);
  return child ? findLastDescendant(Number(child)) : pid;
}

async function publishPort({ address, published, target }) {
  const relay = createServer((client) => {
    // Connects only if the daemon listens on all addresses.
    const daemon = connect(target, "127.0.0.9");
    client.pipe(daemon).pipe(client);
    for (const socket of [client, daemon]) socket.on("error", () => client.destroy());
  });
  await once(relay.listen(published, address), "listening");
  return relay;
}

/** Like `docker compose up`. stop() on the result sends SIGTERM, and returns the exit code. */
export async function startContainer(t, service, volume) {
  const child = spawn("buildah", makeRunArguments(service, volume, image.Entrypoint));
  await watchDaemon(child);
  const pid = findLastDescendant(child.pid);
  const [port] = service.ports;
  const relay = await publishPort(port);
  const stop = async () => {
    relay.close();
    if (child.exitCode === null && process.kill(pid, "SIGTERM")) await once(child, "exit");
    return child.exitCode;
  };
  addCleanup(t, stop);
  return { url: `http://${port.address}:${port.published}`, pid, stop };
}
