/** A name in its parts. An organisation has only a `surname`. */
export interface Person {
  surname: string;
  /** Names, initials or both, as written. */
  given: string;
  suffix?: string;
}

const PARTICLE =
  /^(?:van|von|vom|der|den|del|della|delle|delli|de|des|di|da|das|dos|du|la|las|los|le|ten|ter|te|el|al|bin|ben|st\.?|mac|mc|'t)$/i;
const SUFFIX = /,? (Jr|Sr|JR|SR(?= .)|II(?= .)|III|2nd|3rd)\.?(?=[, ]|$)/;
const INITIALS = /^(?:\p{Lu}{1,4}\.?|(?:-?\.?\p{Lu}\p{Ll}?\.|-?\p{Lu}(?=-|$)|-\p{Ll}\.?)+)$/u;
/** Nine names in ten, which need none of the other rules. */
const PLAIN_NAME = /^([A-Za-z'-]+) ([A-Z]{1,4}|(?:[A-Z]\. ?)+)$/;
/** Short enough to pass for initials. */
const FIRM = /^(?:BANK|TEAM|INC|LTD|CORP)$/;
const ORGANISATION =
  /[()&\d]|\b(?:of|for|and|the|on|in|academy|agency|alliance|assembly|association|authority|bank|board|bureau|cent(?:er|re)|college|comm?ission|committee|company|consortium|contributors|corp(?:oration)?|council|department|federation|forum|foundation|government|group|inc|institut\w*|international|library|ltd|ministry|national|nations|network|office|organi[sz]ation|press|project|programme|research|reuters|science|service|society|statistics|team|union|universit\w+|world)\b(?!\.)/i;
const NOBODY =
  /^\W*(?:anon(?:ymous)?|et\.? al|others|undefined|unknown|no author.*)\W*$|https?:|\bwww\.|\w\.(?:com|org|gov|edu|net)\b/i;

export function isInitials(word: string): boolean {
  return INITIALS.test(word);
}

export function isParticle(word: string): boolean {
  return PARTICLE.test(word);
}

/** Initials are left out of the test, since some spell a word: "Smith IN". */
export function isOrganisation(name: string): boolean {
  return ORGANISATION.test(name.replace(/(?<=^\S+ )\p{Lu}{1,4}$/u, (last) => (FIRM.test(last) ? last : '')));
}

/** What databases put where there is no author. */
export function isNobody(name: string): boolean {
  if (PLAIN_NAME.test(name)) return name === 'ET AL';
  return NOBODY.test(name) || !/\p{L}/u.test(name);
}

/** Where the words of the surname end, in a name with no comma that starts with its surname. */
function surnameLength(words: readonly string[]): number {
  let first = 0;
  // LE TT has initials after it, and DE LA MER more of its surname.
  const goesOn = (word: string): boolean => isParticle(word) || !isInitials(word) || /^\p{Lu}{3,}$/u.test(word);
  while (first < words.length - 2 && isParticle(words[first]) && goesOn(words[first + 1])) first++;
  if (/^[iy]$/.test(words[first + 1]) && first < words.length - 3) first += 2;
  // In capitals, a short word before the last is more likely part of the surname: VAN DEN BERG J.
  const initials = words.findIndex(
    (word, i) => i > first && isInitials(word) && (i === words.length - 1 || !/^\p{Lu}{3,}$/u.test(word)),
  );
  if (initials < 0) return first + 1;
  // "White Howard D." has a given name before a dotted initial, where "Garcia Lopez JA" has two surnames.
  const hasGivenName = initials > first + 1 && /^\p{L}\.?$|\./u.test(words[initials]);
  return hasGivenName ? initials - 1 : initials;
}

/** Reads "White, Howard D.", "White Howard D.", "White H. D." and "WHITE HD". */
export function parsePerson(name: string): Person {
  const plain = PLAIN_NAME.exec(name);
  if (plain && !FIRM.test(plain[2])) return { surname: plain[1], given: plain[2], suffix: undefined };
  if (name.startsWith('*')) return { surname: name.slice(1).trim(), given: '' };
  const suffix = SUFFIX.exec(name);
  const bare = suffix && /[, ]/.test(name.replace(SUFFIX, '')) ? name.replace(SUFFIX, '') : name;
  const person = (surname: string, given = ''): Person => ({
    surname: surname.trim(),
    given: given.trim(),
    suffix: bare === name ? undefined : suffix?.[1],
  });
  const comma = bare.indexOf(',');
  if (comma > 0) return person(bare.slice(0, comma), bare.slice(comma + 1));
  // Old references cut a long surname short with a dot: MIDDLETO.GV.
  const words = bare.replace(/^([A-Z]{8,})\.(?=[A-Z]{1,3}$)/, '$1 ').split(/ +/);
  if (words.length === 1 || isOrganisation(bare)) return person(bare);
  const length = surnameLength(words);
  return person(words.slice(0, length).join(' '), words.slice(length).join(' '));
}

/** "HD" for "Howard D.", "H.-D." and "HD". */
export function initialsOf({ given }: Person): string {
  if (/^[A-Z]{0,4}$/.test(given)) return given;
  if (/^(?:[A-Z]\. ?)+$/.test(given)) return given.replace(/[. ]/g, '');
  return given
    .split(/[\s.,\u2010-]+/)
    .map((word) => (/^\p{Lu}{1,3}$/u.test(word) ? word : (/\p{L}/u.exec(word)?.[0] ?? '')))
    .join('')
    .toUpperCase();
}

/** Turns "Anthony F. J. van Raan" into "van Raan, Anthony F. J.", as the other databases write it. */
export function surnameFirst(name: string): string {
  const suffix = SUFFIX.exec(name)?.[0] ?? '';
  const words = name.replace(suffix, '').split(' ');
  let start = words.length - 1;
  if (start === 0 || words.some((word) => word.endsWith(',')) || isOrganisation(name)) return name;
  if (isInitials(words[start]) && /\.$|\p{Ll}/u.test(name)) return name;
  while (start > 1 && isParticle(words[start - 1])) start--;
  return `${words.slice(start).join(' ')}, ${words.slice(0, start).join(' ')}${suffix}`;
}
