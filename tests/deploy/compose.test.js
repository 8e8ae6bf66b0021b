// The service definitions in the compose files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { getProgramPath } from "../e2e/support/daemon.js";
import { BASE_FILES, HTTPS_FILES, loadServices, SHARDED_FILES } from "./compose.js";

test("with no settings it serves this machine alone, restarts and rotates its log", () => {
  const { trebuchet, ...others } = loadServices(BASE_FILES);
  assert.deepEqual(others, {});
  assert.deepEqual(trebuchet.ports, [{ address: "127.0.0.1", published: 8080, target: 8080 }]);
  assert.deepEqual(trebuchet.environment, { TREBUCHET_PUBLIC_URL: "http://127.0.0.1:8080" });
  assert.equal(trebuchet.restart, "unless-stopped");
  assert.ok(trebuchet.logging.options["max-size"]);
});

test("one setting publishes it on a classroom's network, and tells pupils where", () => {
  const { trebuchet } = loadServices(BASE_FILES, { TREBUCHET_ADDRESS: "192.0.2.7" });
  assert.deepEqual(trebuchet.ports, [{ address: "192.0.2.7", published: 8080, target: 8080 }]);
  assert.deepEqual(trebuchet.environment, { TREBUCHET_PUBLIC_URL: "http://192.0.2.7:8080" });
});

test("HTTPS needs a domain, which is then what pupils are told", () => {
  const { trebuchet } = loadServices(HTTPS_FILES, { TREBUCHET_DOMAIN: "example.org" });
  assert.equal(trebuchet.environment.TREBUCHET_PUBLIC_URL, "https://example.org");
  assert.throws(() => loadServices(HTTPS_FILES), /TREBUCHET_DOMAIN/);
});

test("every limit reaches both daemons, which differ only in letters, port and volume", () => {
  const help = execFileSync(getProgramPath("trebuchetd"), ["--help"], { encoding: "utf8" });
  const limits = [...help.matchAll(/^ {2}--([a-z-]+) (?:N|MB|SECONDS|DAYS|ORIGINS) /gm)].map(
    ([, name]) => `TREBUCHET_${name.toUpperCase().replaceAll("-", "_")}`,
  );
  assert.ok(limits.includes("TREBUCHET_MAX_ROOMS"), help);
  const { trebuchet, second } = loadServices(SHARDED_FILES, {
    ...Object.fromEntries(limits.map((name) => [name, "7"])),
    TREBUCHET_DOMAIN: "example.org",
  });
  for (const name of limits) assert.equal(trebuchet.environment[name], "7", name);

  const selectSharedSettings = (service) => ({
    ...service,
    environment: { ...service.environment, TREBUCHET_LETTERS: null },
    ports: service.ports.map(({ address }) => address),
    volumes: null,
  });
  assert.deepEqual(selectSharedSettings(second), selectSharedSettings(trebuchet));
  assert.notDeepEqual(second.volumes, trebuchet.volumes);
});
