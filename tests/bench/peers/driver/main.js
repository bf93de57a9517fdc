// Measures each chosen server in turn and prints the report. Started by ../compare.
const { signals } = require("node:os").constants;
const measure = require("./measure");
const { USAGE, parse } = require("./options");
const report = require("./report");

function quit(stream, text, code) {
  stream.write(`${text}\n`, () => process.exit(code));
}

async function main() {
  let options;
  try {
    options = parse(process.argv.slice(2));
  } catch (error) {
    return quit(process.stderr, `compare: ${error.message}\n${USAGE}`, 2);
  }
  if (options.help) return quit(process.stdout, USAGE, 0);

  const runs = Array.from({ length: options.runs }, () => ({}));
  for (const [results, name] of runs.flatMap((run) => options.servers.map((server) => [run, server]))) {
    console.error(`measuring ${name}`);
    try {
      results[name] = await measure(require(`../adapters/${name}.js`), options);
    } catch (error) {
      return quit(process.stderr, `compare: ${name} FAILED: ${error.message}`, 1);
    }
  }
  quit(process.stdout, options.json ? report.json(runs) : report.table(runs), 0);
}

// Leaving through exit() stops the running server too.
for (const name of ["SIGHUP", "SIGINT", "SIGTERM"]) process.on(name, () => process.exit(128 + signals[name]));
main();
