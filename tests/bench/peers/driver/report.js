// Turns runs of { server: measurements } into JSON or a table of medians, with ratios if the durable floor was run.
const COLUMNS = {
  moves_per_cpu_second: "moves/CPU-s",
  moves_per_second: "moves/s",
  p50_ms: "p50 ms",
  p99_ms: "p99 ms",
  bytes_per_connection: "bytes/conn",
};
const KEYS = Object.keys(COLUMNS);

const round = (n) => (Math.abs(n) >= 100 ? Math.round(n) : Number(n.toPrecision(3)));
const percent = (share) => `${Math.round(share * 100)}%`;

function withRatios(results) {
  const floor = results["durable-floor"];
  if (!floor) return results;
  const ratios = (row) => Object.fromEntries(KEYS.map((key) => [key, floor[key] > 0 ? row[key] / floor[key] : null]));
  return Object.fromEntries(
    Object.entries(results).map(([name, row]) => [name, { ...row, ratio_to_floor: ratios(row) }]),
  );
}

// Of each number in like objects. A ratio is taken within its run, since the machine's speed drifts.
function median(items) {
  if (items[0] === null || typeof items[0] !== "object") return items.sort((a, b) => a - b)[items.length >> 1];
  return Object.fromEntries(Object.keys(items[0]).map((key) => [key, median(items.map((item) => item[key]))]));
}

exports.json = (runs) =>
  JSON.stringify(median(runs.map(withRatios)), (_, v) => (typeof v === "number" ? round(v) : v), 2);

exports.table = (runs) => {
  const cell = (row, key) => {
    const ratio = row.ratio_to_floor?.[key];
    return round(row[key]) + (ratio == null ? "" : ` (${round(ratio)}x)`);
  };
  const rows = [
    ["server", ...Object.values(COLUMNS), "server busy", "driver busy"],
    ...Object.entries(median(runs.map(withRatios))).map(([name, row]) => [
      name,
      ...KEYS.map((key) => cell(row, key)),
      percent(row.server_busy),
      percent(row.driver_busy),
    ]),
  ];
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  return rows
    .map((row) =>
      row
        .map((text, i) => text.padEnd(widths[i]))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
};
