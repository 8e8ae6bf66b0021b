// A mock of Date.now() and the timer functions. Node 18's mock.timers cannot mock Date.

/** Installs the mocks for the test `t`, with the time at 0. Returns a function that advances it [ms]. */
export function installMockClock(t) {
  const timers = new Set();
  let time = 0;
  const addTimer = (callback, delay = 0, repeats = false) => {
    const timer = { callback, dueTime: time + delay, interval: repeats ? delay : null };
    timers.add(timer);
    return timer;
  };
  const removeTimer = (timer) => timers.delete(timer);
  t.mock.method(Date, "now", () => time);
  t.mock.method(globalThis, "setTimeout", (callback, delay) => addTimer(callback, delay));
  t.mock.method(globalThis, "setInterval", (callback, delay) => addTimer(callback, delay, true));
  t.mock.method(globalThis, "clearTimeout", removeTimer);
  t.mock.method(globalThis, "clearInterval", removeTimer);

  return (duration) => {
    const endTime = time + duration;
    for (;;) {
      const [next] = [...timers].sort((a, b) => a.dueTime - b.dueTime);
      if (!next || next.dueTime > endTime) break;
      time = next.dueTime;
      if (next.interval === null) timers.delete(next);
      else next.dueTime += next.interval;
      next.callback();
    }
    time = endTime;
  };
}
