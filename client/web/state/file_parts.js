// Cuts a file of games into parts that the server reads one at a time. Only the server knows the formats; this looks
// for no more than where a game begins and ends, and keeps none of the file in memory.

/** The server takes this much at once. A part leaves room in it for the players that RIF's games refer to. */
export const UPLOAD_BYTES = 256 * 1024;
const PART_BYTES = 160 * 1024;
const GAMES_A_PART = 100;
const SLICE_BYTES = 1 << 20;
const GAME_BYTES_MAX = 8 << 20;

/** @typedef {{start: number, end: number, first: number, count: number}} Part */
/** @typedef {{start: number, end: number, row?: string}} Span A game, or a row of RIF's tables such as "player 7". */
/** @typedef {(text: string) => Span[]} Finder It finds those that are whole. */

/** One character for each byte. */
const bytesOf = async (/** @type {Blob} */ blob) => new TextDecoder("latin1").decode(await blob.arrayBuffer());

/**
 * @param {RegExp} tokens Brackets, and the quoted texts in which they do not count.
 * @returns {Finder}
 */
const balanced = (tokens) => (text) => {
  /** @type {Span[]} */
  const spans = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(tokens)) {
    if (token === "(" || token === "{") depth++;
    else if ((token === ")" || token === "}") && depth > 0 && --depth === 0)
      spans.push({ start: spans.at(-1)?.end ?? 0, end: index + 1 });
  }
  return spans;
};

/**
 * @param {RegExp} start
 * @returns {Finder}
 */
const between = (start) => (text) => {
  const starts = [...text.matchAll(start)].map(({ index }) => index);
  return starts.slice(1).map((end, at) => ({ start: starts[at], end }));
};

/** @type {Finder} */
const rifSpans = (text) =>
  [...text.matchAll(/<(player|rule|tournament)\s[^>]*>|<game\b[^>]*\/>|<game\b[\s\S]*?<\/game\s*>/g)].map(
    ({ 0: whole, 1: table, index }) => ({
      start: index,
      end: index + whole.length,
      row: table && `${table} ${/\sid=["']([^"']*)/.exec(whole)?.[1]}`,
    }),
  );

/**
 * As in common/formats/encoding.c: after a byte that is not ASCII, or a bracket within the value, a `]` ends the value
 * only if SGF goes on after it.
 */
const AFTER_VALUE = String.raw`\s*(?:$|;|[A-Z]*\s*\[|\(\s*(?:;|$)|\)\s*(?:[()]|$)|[()]\s*\n)`;
const UNSURE = String.raw`(?:[^\0-\x7f]\\*|\[[^\][\\\x80-\uffff]*)`;
const SGF_TOKENS = new RegExp(
  String.raw`\[(?:${UNSURE}\](?!${AFTER_VALUE})|[^\0-\x7f]\\+|\\[\s\S]|[^\]\\])*\]?|[()]`,
  "g",
);

/** @param {string} head */
function finderFor(head) {
  const start = head.replace(/^(\xef\xbb\xbf|\s)+/, "");
  if (start.startsWith("\xffRenLib")) return undefined;
  if (start.startsWith("<")) return rifSpans;
  if (start.startsWith("{")) return balanced(/"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|[{}]/g);
  if (/^piskvorky/i.test(start)) return between(/^(\xef\xbb\xbf)?piskvorky/gim);
  if (/\(\s*;/.test(start)) return balanced(SGF_TOKENS);
  // One cell on each line makes one game.
  if (/^([a-z]\d\d?\s*\n){2}/i.test(start)) return undefined;
  return between(/^(?![ \t]*(#|$|([2-9]|\d\d+)[.)\s]))/gm);
}

/** @param {Blob} file In UTF-16, no one byte is a bracket. */
async function withoutUtf16(file) {
  const encoding = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[await bytesOf(file.slice(0, 2))];
  if (!encoding) return file;
  const narrow = file.stream().pipeThrough(new TextDecoderStream(encoding)).pipeThrough(new TextEncoderStream());
  return new Blob(["\ufeff", await new Response(narrow).blob()]);
}

export class FileParts {
  /** @type {Part[]} */
  parts = [];
  /** @type {Map<string, Span>} */
  #rows = new Map();
  #file;
  /** A byte-order mark and XML's declaration, which each part needs. */
  #prologue = 0;
  #isRif = false;
  /** What SGF's CA declares at the file's start. */
  #declared = "";

  /** @param {Blob} file */
  constructor(file) {
    this.#file = file;
  }

  get total() {
    const last = this.parts.at(-1);
    return last ? last.first + last.count : 0;
  }

  async scan() {
    this.#file = await withoutUtf16(this.#file);
    const { size } = this.#file;
    const head = await bytesOf(this.#file.slice(0, PART_BYTES));
    const find = finderFor(head);
    this.#isRif = find === rifSpans;
    this.#prologue = /^(\xef\xbb\xbf)?(<\?xml[^>]*>)?/.exec(head)?.[0].length ?? 0;
    this.#declared = /\bCA\[([\w-]+)\]/.exec(head)?.[1] ?? "";
    let done = 0;
    for (let end = 0; find && end < size && end - done < GAME_BYTES_MAX; ) {
      end += SLICE_BYTES;
      const spans = find(await bytesOf(this.#file.slice(done, end)));
      for (const span of spans) this.#add({ ...span, start: done + span.start, end: done + span.end });
      done += spans.at(-1)?.end ?? 0;
    }
    const rest = await bytesOf(this.#file.slice(done, done + PART_BYTES));
    if (this.parts.length === 0 || (!this.#isRif && /\(\s*;|^\s*[^\s-]/.test(rest)))
      this.#add({ start: done, end: size });
  }

  /** @param {Span} span */
  #add(span) {
    const last = this.parts.at(-1);
    if (span.row) this.#rows.set(span.row, span);
    else if (last && last.count < GAMES_A_PART && span.end - last.start <= PART_BYTES)
      Object.assign(last, { end: span.end, count: last.count + 1 });
    else this.parts.push({ start: span.start, end: span.end, first: this.total, count: 1 });
  }

  /** @param {number} index A single game that is too large is cut short. */
  async body(index) {
    if (this.parts.length === 1 && (!this.#isRif || this.#file.size <= UPLOAD_BYTES))
      return this.#file.slice(0, UPLOAD_BYTES);
    const slice = (/** @type {Span} */ { start, end }) => this.#file.slice(start, end);
    const prologue = this.#file.slice(0, this.#prologue);
    const games = slice(this.parts[index]);
    if (!this.#isRif) return new Blob([prologue, games]).slice(0, UPLOAD_BYTES);
    const references = (await bytesOf(games)).matchAll(/\s(black|white|rule|tournament)=["']([^"']*)/g);
    const keys = new Set([...references].map(([, name, id]) => `${/black|white/.test(name) ? "player" : name} ${id}`));
    const tags = await Promise.all(
      [...keys]
        .flatMap((key) => this.#rows.get(key) ?? [])
        .map(async (row) => {
          const isClosed = (await bytesOf(slice(row))).endsWith("/>");
          return [slice({ start: row.start, end: row.end - 1 }), isClosed ? ">" : "/>"];
        }),
    );
    return new Blob([prologue, "<part>", ...tags.flat(), games, "</part>"]);
  }

  /** @param {number} index Of a part, which takes the file's encoding unless it declares one. */
  async encoding(index) {
    const { start, end } = this.parts[index];
    return /\bCA\[/.test(await bytesOf(this.#file.slice(start, Math.min(end, start + UPLOAD_BYTES))))
      ? ""
      : this.#declared;
  }

  /** @param {number} index */
  isCutShort(index) {
    return this.parts[index].end - this.parts[index].start > UPLOAD_BYTES;
  }
}
