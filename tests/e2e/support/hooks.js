// Node 18, which Debian 12 has, delays a top-level after() hook until the event loop is empty. A hook
// that stops a daemon, a display or a browser therefore never runs, and the test file hangs.
import { after, test } from "node:test";

const teardowns = [];

async function runTeardowns() {
  const errors = [];
  for (const teardown of teardowns.splice(0)) {
    try {
      await teardown();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
}

/** Runs `teardown` after the file's last test. Call it while the file defines its tests. */
export function afterAllTests(teardown) {
  if (teardowns.push(teardown) > 1) return;
  setImmediate(() => test("the shared processes stop cleanly", runTeardowns));
  after(runTeardowns); // For a run in which --test-name-pattern skips that test.
}
