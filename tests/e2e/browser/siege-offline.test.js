// Runs siege.test.js against the offline page.
process.env.TREBUCHET_PAGE = "offline";
await import("./siege.test.js");
