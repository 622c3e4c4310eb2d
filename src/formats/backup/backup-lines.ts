// A whole corpus as JSON Lines: a header, its facts, its units, and a last line that shows that nothing was cut off.
import type { Fact } from '../../corpus/fact.ts';
import type { Unit } from '../../corpus/unit.ts';

export const BACKUP_VERSION = 1;

export type BackupLine =
  | { throughline: number; corpus: string; version: number }
  | { fact: Fact }
  | { unit: Unit }
  | { end: { facts: number; units: number } };

export function isBackup(text: string): boolean {
  return /^\s*\{\s*"throughline"\s*:/.test(text);
}

/** A byte order mark is spelt out, since readers of text drop it. */
export function backupLine(line: BackupLine): string {
  return `${JSON.stringify(line).replaceAll('\uFEFF', '\\ufeff')}\n`;
}
