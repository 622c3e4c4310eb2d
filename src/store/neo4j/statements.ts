import { readdirSync, readFileSync } from 'node:fs';
import { packageFile } from '../../corpus/package-file.ts';

const FOLDER = packageFile('cypher/');
const loaded = new Map<string, string>();

/** The text of cypher/NAME.cypher. Users' text reaches a statement only as a parameter. */
export function statement(name: string): string {
  let text = loaded.get(name);
  if (text === undefined) {
    text = readFileSync(new URL(`${name}.cypher`, FOLDER), 'utf8');
    loaded.set(name, text);
  }
  return text;
}

export function statementsIn(folder: string): string[] {
  return readdirSync(new URL(`${folder}/`, FOLDER)).map((file) => `${folder}/${file.replace('.cypher', '')}`);
}
