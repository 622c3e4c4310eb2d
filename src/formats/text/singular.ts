import pluralize from 'pluralize';

/** Words that only look like plurals. */
const UNCHANGED =
  /(?:ss|[^a]us|sis|tis|ics|monas|[^s]|^(?:diabetes|herpes|ascites|aids|sars|mumps|measles|species|series|rabies|scabies|caries|feces|faeces|pancreas|lens|bias))$/;

/** Scientific plurals that the library gets wrong, or that the rule above would spare. */
const ENDINGS: [plural: RegExp, singular: string][] = [
  [/(thrombo|steno|anastomo|neuro|psycho|necro|fibro|sclero|myco|dermato|metasta|prosthe|analy|^ax)(s?)es$/, '$1$2is'],
  [/(characteristic|biotic|diabetic|topic|clinic|diuretic|analgesic|anesthetic)s$/, '$1'],
  [/(lens|virus|sinus|fetus)es$/, '$1'],
  [/(cort|vert)ices$/, '$1ex'],
  [/(nucle|stimul|fung|thromb|embol|bacill)i$/, '$1us'],
  [/(criteri|phenomen|mitochondri|gangli)a$/, '$1on'],
  [/(bacteri)a$/, '$1um'],
  [/(vertebra|larva)e$/, '$1'],
];

const IRREGULAR = /^(?:men|women|mice|children|feet|teeth)$/;

/** `isKnown` says whether a word is in the tagger's lexicon, which tells headache-s from branch-es. */
export function singularizer(isKnown: (word: string) => boolean): (word: string) => string {
  const find = (word: string): string => {
    const ending = ENDINGS.find(([plural]) => plural.test(word));
    if (ending) return word.replace(...ending);
    if (IRREGULAR.test(word)) return pluralize.singular(word);
    if (word.length <= 3 || UNCHANGED.test(word)) return word;
    const byRule = pluralize.singular(word);
    return !isKnown(byRule) && isKnown(word.slice(0, -1)) ? word.slice(0, -1) : byRule;
  };
  const known = new Map<string, string>();
  return (word) => {
    const singular = known.get(word) ?? find(word);
    known.set(word, singular);
    return singular;
  };
}
