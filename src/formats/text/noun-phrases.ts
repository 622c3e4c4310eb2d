import pluralize from 'pluralize';
import model from 'wink-eng-lite-web-model';
import winkNLP from 'wink-nlp';
import { DEFAULT_LIMITS } from '../../corpus/limits.ts';
import { readList } from '../lines.ts';
import { openSource } from '../source.ts';
import { STOP_WORDS } from './stop-words.ts';
import type { TermFinder } from './terms.ts';

/** Only nouns end a phrase. */
interface Word {
  text: string;
  isNoun: boolean;
}

const LONGEST_PHRASE = 5;
const LONGEST_WORD = 60;
// Cut into pieces no longer than this, since the tagger holds a whole document in memory.
const PIECE = /.{1,20000}(?:\s|$)|.{20000}/gs;
/** Endings that look like plurals and are not, and Latin plurals that are used as they are. */
const UNCHANGED =
  /(?:ss|[^a]us|sis|tis|ics|[^s]|diabetes|herpes|ascites|aids|species|rabies|scabies|caries|feces|pancreas|lens|bias|gas|monas|series)$/;
const IRREGULAR =
  /(?:^men|women|characteristics|antibiotics|diabetics|topics|clinics|mice|children|feet|teeth|criteria|phenomena|nuclei|stimuli|fungi|thrombi|emboli|vertebrae|larvae)$/;
/** The library would make these end in -se. */
const GREEK_PLURAL = /(?:thrombo|steno|anastomo|neuro|psycho|necro|fibro|sclero|myco|dermato|metasta|prosthe)ses$/;

const nlp = winkNLP(model, ['sbd', 'pos']);
const singulars = new Map<string, string>();

function singular(word: string): string {
  if (!IRREGULAR.test(word) && (word.length <= 3 || UNCHANGED.test(word))) return word;
  const known = singulars.get(word) ?? (GREEK_PLURAL.test(word) ? `${word.slice(0, -2)}is` : pluralize.singular(word));
  singulars.set(word, known);
  return known;
}

/** Runs of adjectives and nouns. A hyphenated compound is one word, of the kind of its last part. */
function chunksOf(text: string): Word[][] {
  // The tagger takes every capitalised word of a title for a name.
  const tokens = nlp.readDoc(text.toLowerCase()).tokens();
  const [values, tags, spaces] = [tokens.out(), tokens.out(nlp.its.pos), tokens.out(nlp.its.precedingSpaces)];
  const chunks: Word[][] = [[]];
  for (let i = 0; i < values.length; i++) {
    let word = values[i];
    while (values[i + 1] === '-' && !spaces[i + 1] && !spaces[i + 2] && /^[\p{L}\p{N}]/u.test(values[i + 2] ?? '')) {
      i += 2;
      word += `-${values[i]}`;
    }
    if (/^['’]s?$/.test(word) && !spaces[i]) continue;
    const chunk = chunks[chunks.length - 1];
    const isWord = word.length <= LONGEST_WORD && /\p{L}/u.test(word) && /^[\p{L}\p{N}\p{M}-]+$/u.test(word);
    // A lone letter is a noun only after another, as in vitamin E.
    const isNoun =
      isWord && (tags[i] === 'NOUN' || tags[i] === 'PROPN') && (word.length > 1 || chunk.at(-1)?.isNoun === true);
    const isModifier = isWord && (tags[i] === 'ADJ' || word.includes('-'));
    if (isNoun || isModifier) chunk.push({ text: word, isNoun });
    else if (chunk.length > 0) chunks.push([]);
  }
  return chunks;
}

function keyOf(words: readonly string[]): string {
  return words.with(-1, singular(words[words.length - 1])).join(' ');
}

/** A chunk gives itself and the shorter phrases inside it: "whole blood viscosity" is also about "blood viscosity". */
function termsOf(chunk: readonly Word[], stops: ReadonlySet<string>): string[] {
  const isGeneral = ({ text }: Word): boolean => stops.has(text) || stops.has(singular(text));
  const first = chunk.findIndex((word) => word.isNoun || !isGeneral(word));
  const words = chunk.slice(Math.max(0, first), chunk.findLastIndex(({ isNoun }) => isNoun) + 1);
  if (words.every(isGeneral)) return [];

  // A phrase ends at the chunk's end or before a general noun; "red blood" is no part of "red blood cell".
  const spans = words.length <= LONGEST_PHRASE ? [words] : [];
  for (let end = 2; end <= words.length; end++) {
    const last = words[end - 1];
    if (!last.isNoun || isGeneral(last) || (end < words.length && !isGeneral(words[end]))) continue;
    for (let start = Math.max(0, end - LONGEST_PHRASE); start <= end - 2; start++) {
      if (end - start < words.length && !isGeneral(words[start])) spans.push(words.slice(start, end));
    }
  }
  return spans.map((span) => keyOf(span.map(({ text }) => text))).filter((key) => !stops.has(key));
}

/** `stopFile` replaces the built-in stop list. */
export async function termFinder(stopFile?: string): Promise<TermFinder> {
  const given = stopFile === undefined ? undefined : await readList(await openSource(stopFile), DEFAULT_LIMITS);
  const stops = new Set(given?.map(({ text }) => keyOf(text.toLowerCase().split(/\s+/))) ?? STOP_WORDS);
  return (text) => (text.match(PIECE) ?? []).flatMap(chunksOf).flatMap((chunk) => termsOf(chunk, stops));
}
