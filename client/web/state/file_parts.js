// Cuts a file of games into parts that the server reads one at a time. Only the server knows the formats; this looks
// for no more than where a game ends.

const PART_BYTES = 64 * 1024;
const GAMES_A_PART = 100;
const [OPEN, CLOSE, VALUE, VALUE_END, ESCAPE, BRACE, BRACE_END, QUOTE] = [...'()[]\\{}"'].map((sign) =>
  sign.charCodeAt(0),
);

/** @param {Uint8Array<ArrayBuffer>} bytes In UTF-16, no one byte is a bracket. */
function withoutUtf16(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  return encoding ? new TextEncoder().encode(`\ufeff${new TextDecoder(encoding).decode(bytes)}`) : bytes;
}

/** @param {Uint8Array} bytes The offset after each SGF tree or JSON object. Any other file is one game. */
function gameEnds(bytes) {
  const text = new TextDecoder().decode(bytes.subarray(0, 1000));
  if (/^\s*piskvorky/i.test(text)) return [];
  const [open, close, quote, unquote] = /^\s*\{/.test(text)
    ? [BRACE, BRACE_END, QUOTE, QUOTE]
    : [OPEN, CLOSE, VALUE, VALUE_END];
  const ends = [];
  let quoted = false;
  for (let at = 0, depth = 0; at < bytes.length; at++) {
    if (quoted && bytes[at] === ESCAPE) at++;
    else if (bytes[at] === (quoted ? unquote : quote) && depth > 0) quoted = !quoted;
    else if (!quoted && bytes[at] === open) depth++;
    else if (!quoted && bytes[at] === close && depth > 0 && --depth === 0) ends.push(at + 1);
  }
  return ends;
}

/** @param {Uint8Array<ArrayBuffer>} file Of a single game that is too large, the start is enough for its main line. */
export function partsOf(file) {
  const bytes = withoutUtf16(file);
  const ends = [...gameEnds(bytes).slice(0, -1), bytes.length];
  const parts = [];
  for (let start = 0, first = 0, last = 0; first < ends.length; start = ends[last], first = ++last) {
    while (last + 1 - first < GAMES_A_PART && ends[last + 1] - start <= PART_BYTES) last++;
    parts.push(bytes.subarray(start, Math.min(ends[last], start + PART_BYTES)));
  }
  return parts;
}
