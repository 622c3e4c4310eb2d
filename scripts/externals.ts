/** What the build leaves out of its bundle. These load files of their own, or are too seldom needed to matter. */
export const EXTERNALS: string[] = [
  'lmdb',
  'piscina',
  'neo4j-driver',
  'express',
  'wink-nlp',
  'wink-eng-lite-web-model',
  '@retorquere/bibtex-parser',
];
