// Runs a compose configuration without containers: daemons behind Caddy, on loopback. Caddy signs
// its own certificate, and therefore contacts no other host.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { createServer } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Client } from "../e2e/protocol/client.js";
import {
  getProgramPath,
  makeTempDirectory,
  ROOT,
  stopProcess,
  waitUntil,
  watchDaemon,
} from "../e2e/support/daemon.js";
import { loadServices } from "./compose.js";

async function findFreePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

function startService({ environment, ports: [{ address, published }] }) {
  const args = ["--host", address, "--port", published, "--data", makeTempDirectory()];
  return watchDaemon(spawn(getProgramPath("trebuchetd"), args, { env: environment }));
}

/** Returns the shipped Caddy configuration, with only the listen address and issuer changed. */
function makeLoopbackConfiguration({ command = [] }, env) {
  const file = command.find((word) => word.startsWith("/etc/caddy/")) ?? "/etc/caddy/Caddyfile";
  const path = file.replace("/etc/caddy", join(ROOT, "deploy/caddy"));
  const args = ["adapt", "--adapter", "caddyfile", "--config", path];
  const configuration = JSON.parse(execFileSync("caddy", args, { env, stdio: "pipe" }));
  assert.deepEqual(configuration.admin, { disabled: true });
  for (const server of Object.values(configuration.apps.http.servers)) {
    server.listen = server.listen.map((port) => `127.0.0.1${port}`);
    server.automatic_https = { disable_redirects: true };
  }
  configuration.apps.tls = { automation: { policies: [{ issuers: [{ module: "internal" }] }] } };
  configuration.apps.pki = { certificate_authorities: { local: { install_trust: false } } };
  return configuration;
}

function startCaddy(service) {
  const home = makeTempDirectory();
  const env = { ...service.environment, PATH: process.env.PATH, HOME: home, XDG_DATA_HOME: home };
  const path = join(home, "caddy.json");
  writeFileSync(path, JSON.stringify(makeLoopbackConfiguration(service, env)));
  // Caddy's cleanup at start removes this directory while empty, even as the certificate is saved.
  const certificateDirectory = join(home, "caddy/certificates/local/localhost");
  mkdirSync(certificateDirectory, { recursive: true });
  writeFileSync(join(certificateDirectory, "placeholder"), "");
  const child = spawn("caddy", ["run", "--config", path], { env });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
  return {
    rootCertificate: join(home, "caddy/pki/authorities/local/root.crt"),
    getLog: () => log,
    stop: () => stopProcess(child),
  };
}

/** Sends an HTTPS request without normalizing `options.path`. */
async function sendRequest(options, body) {
  const [response] = await once(request(options).end(body), "response");
  const bytes = await buffer(response);
  const text = bytes.toString();
  const { statusCode: status, headers } = response;
  return { status, headers, bytes, text, json: () => JSON.parse(text) };
}

function makeSiteClient(port, rootCertificate) {
  const url = `https://localhost:${port}`;
  const getTlsOptions = () => ({ ca: readFileSync(rootCertificate), family: 4, agent: false });
  return {
    url,
    request: async (path, { body, ...options } = {}) =>
      sendRequest({ host: "localhost", port, path, ...getTlsOptions(), ...options }, body),
    join: (room, options) =>
      Client.join(url, room, { ...getTlsOptions(), origin: url, ...options }),
  };
}

export async function startSite(files, settings = {}) {
  const [port, first, second] = await findFreePorts(3);
  const { caddy: caddyService, ...services } = loadServices(files, {
    TREBUCHET_DOMAIN: `localhost:${port}`,
    TREBUCHET_PORT: first,
    TREBUCHET_SECOND_PORT: second,
    TREBUCHET_PROXY: "127.0.0.1", // No container gateway is between Caddy and the daemons.
    ...settings,
  });
  const caddy = startCaddy(caddyService);
  const client = makeSiteClient(port, caddy.rootCertificate);
  const daemons = {};
  const stop = () => Promise.all([caddy, ...Object.values(daemons)].map((server) => server.stop()));
  try {
    for (const name in services) daemons[name] = await startService(services[name]);
    await waitUntil(() => client.request("/healthz").catch(() => false), "Caddy's certificate");
  } catch (error) {
    await stop();
    throw new Error(`The site did not start: ${caddy.getLog()}`, { cause: error });
  }
  return { ...client, services, daemons, caddy, stop };
}
