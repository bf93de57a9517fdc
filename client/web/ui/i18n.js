// Sentences in the visitor's language, from the same catalogues as the terminal's.

/** @type {Record<string, string>} */
let catalogue = {};
export let lang = "en";
let hasPages = false;

/** @param {readonly string[]} wanted The browser's languages, best first. */
export function chooseLanguage(wanted) {
  const first = wanted.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
  if (!/^zh/i.test(first)) return "en";
  return /hant|^zh-(tw|hk|mo)/i.test(first) ? "zh_TW" : "zh_CN";
}

/** @param {string} name */
const fetchCatalogue = async (name) => (await fetch(new URL(`../${name}.json`, import.meta.url))).json();

export async function loadLanguage() {
  const wanted = chooseLanguage(navigator.languages);
  if (wanted === "en") return;
  try {
    catalogue = await fetchCatalogue(wanted);
    lang = wanted;
    document.documentElement.lang = wanted === "zh_TW" ? "zh-Hant" : "zh-Hans";
  } catch {
    // English will do.
  }
}

/** The sentences that only pages/ has are left out of the first load. */
export async function loadSentencesOfPages() {
  if (lang === "en" || hasPages) return;
  Object.assign(catalogue, await fetchCatalogue(`pages/${lang}`));
  hasPages = true;
}

/**
 * @param {string} english With %s for each value.
 * @param {(string | number)[]} values
 */
export function t(english, ...values) {
  return (catalogue[english] ?? english).replace(/%s/g, () => String(values.shift()));
}
