// The bare relay, which syncs a log before it answers.
const path = require("node:path");
const floor = require("./floor");

exports.command = (setup) => [...floor.command(setup), path.join(setup.dataDir, "log")];
exports.open = floor.open;
