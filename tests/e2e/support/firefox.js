// Drives Debian's Firefox on Xvfb, by WebDriver BiDi. Playwright's own protocol needs a patched
// Firefox, and its BiDi client is experimental in the version that package.json pins.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import playwright from "playwright-core";
import { makeTempDirectory } from "./daemon.js";
import { startDisplay } from "./native.js";

/** Turns off what a new profile would fetch or report, beyond what Playwright turns off. */
const NO_NETWORK_PREFERENCES = {
  "app.normandy.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.newtab.preload": false,
  "browser.preonboarding.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "telemetry.fog.test.localhost_port": -1,
};

/** Restores what a user has, where automation would differ in a way that a page can observe. */
const USER_PREFERENCES = {
  "remote.prefs.recommended": false,
  "security.fileuri.strict_origin_policy": true,
};

/** Starts a proxy that forwards nothing, and appends each request's first line to `requests`. */
async function startRefusingProxy(requests) {
  const server = createServer((socket) => {
    socket.on("error", () => {}); // Firefox may exit first.
    socket.once("data", (data) => {
      requests.push(String(data).split("\r\n")[0]);
      socket.end("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/**
 * Returns a `browser` with a new profile, which saves files in `downloadDirectory`. A request for
 * any host but the loopback address is refused, and listed in `externalRequests`.
 */
export async function launchFirefox() {
  const externalRequests = [];
  const proxy = await startRefusingProxy(externalRequests);
  const display = await startDisplay("1400x1000");
  const downloadDirectory = makeTempDirectory();
  const path = execFileSync("sh", ["-c", "command -v firefox-esr"], { encoding: "utf8" });
  const browser = await playwright._bidiFirefox.launch({
    executablePath: path.trim(),
    headless: false,
    env: {
      ...process.env,
      DISPLAY: display.name,
      WAYLAND_DISPLAY: undefined,
      HOME: makeTempDirectory(),
      LANGUAGE: "en_US",
      LC_ALL: "C.UTF-8",
      MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", // Without it, services.settings.server is ignored.
    },
    firefoxUserPrefs: {
      ...NO_NETWORK_PREFERENCES,
      ...USER_PREFERENCES,
      "browser.download.alwaysOpenPanel": false,
      "browser.download.dir": downloadDirectory,
      "browser.download.folderList": 2,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxy.address().port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxy.address().port,
    },
  });
  return {
    browser,
    downloadDirectory,
    externalRequests,
    async stop() {
      await browser.close();
      await display.stop();
      proxy.close();
    },
  };
}
