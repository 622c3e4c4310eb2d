import { join } from 'shlex';
import type { Choice } from './missing-flags.ts';

const NAMED: Record<string, string> = { '\t': 'tab', ' ': 'space', '\n': '\\n', '': 'none' };

function wordsOf(option: string, value: unknown): string[] {
  const flag = `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  if (value === undefined) return [];
  if (option === 'changedFile') return [`--${value}-file`];
  if (option === 'header') return value ? [] : ['--no-header'];
  if (typeof value === 'boolean') return value ? [flag] : [];
  if (option === 'where' || option === 'missing') return (value as string[]).flatMap((each) => [flag, each]);
  if (option === 'delimiter' || option === 'separator') return [flag, NAMED[value as string] ?? value];
  return [flag, String(value)];
}

/** Options as they are typed into a shell, after any other words. */
export function asTyped(options: Choice, before: readonly string[] = []): string {
  return join([...before, ...Object.entries(options).flatMap(([option, value]) => wordsOf(option, value))]);
}
