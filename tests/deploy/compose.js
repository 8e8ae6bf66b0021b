// The compose files, as parsed by docker-compose.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import yaml from "js-yaml";
import { makeTempDirectory, ROOT } from "../e2e/support/daemon.js";

export const BASE_FILES = ["compose.yaml"];
export const HTTPS_FILES = [...BASE_FILES, "deploy/compose.https.yaml"];
export const SHARDED_FILES = [...HTTPS_FILES, "deploy/compose.several.yaml"];

/**
 * Normalizes `port`, which docker-compose prints as a string or an object, depending on its
 * version.
 */
function parsePort(port) {
  if (typeof port !== "string") {
    return { address: port.host_ip, published: Number(port.published), target: port.target };
  }
  const [target, published, address] = port.replace("/tcp", "").split(":").reverse();
  return { address, published: Number(published), target: Number(target) };
}

function normalizeService(service) {
  const definedEntries = Object.entries(service.environment).filter(([, value]) => value !== null);
  return {
    ...service,
    environment: Object.fromEntries(definedEntries),
    ports: service.ports?.map(parsePort),
  };
}

/**
 * Returns the services of `files`, with only `settings` in .env. Throws if the files are invalid.
 */
export function loadServices(files, settings = {}) {
  const dotEnv = join(makeTempDirectory(), ".env");
  const lines = Object.entries({ COMPOSE_FILE: files.join(":"), ...settings });
  writeFileSync(dotEnv, lines.map(([name, value]) => `${name}=${value}\n`).join(""));
  const text = execFileSync("docker-compose", ["--env-file", dotEnv, "config"], {
    cwd: ROOT,
    env: { PATH: process.env.PATH },
    stdio: "pipe",
  });
  const services = Object.entries(yaml.load(text).services);
  return Object.fromEntries(services.map(([name, service]) => [name, normalizeService(service)]));
}
