/** A file whose content the corpus has taken in. */
export interface FileFact {
  kind: 'file';
  /** A digest of the content, after any gzip is undone. */
  digest: string;
  name: string;
  /** Tells apart files of one name. */
  folder: string;
  /** The last line that became a unit keyed by its line; 0 where the file gave ids. */
  lastKeyedLine: number;
}

/** The spelling under which an item type was first seen. Later files may write it in another letter case. */
export interface TypeFact {
  kind: 'type';
  name: string;
}

/** Something a corpus knows besides its units. */
export type Fact = FileFact | TypeFact;

export function factKey(fact: Fact): string {
  return `${fact.kind}:${fact.kind === 'file' ? fact.digest : fact.name}`;
}
