import type { Unit } from '../../corpus/unit.ts';
import { type StoredEntry, UNREADABLE } from '../inspection.ts';
import type { Change } from '../store.ts';

/** A unit as a node's properties. Its lists are JSON text, which crosses Bolt far faster than a list does. */
export interface UnitProperties {
  id: string;
  label: string | null;
  date: string | null;
  url: string | null;
  members: string;
  weights: string | null;
  attributes: string | null;
}

export interface RevisionProperties extends UnitProperties {
  kind: Change['kind'];
  /** A fact as JSON. */
  value: string;
}

export function revisionProperties({ kind, key, value }: Change): Record<string, unknown> {
  if (kind === 'fact' || !value) return { kind, id: key, value: JSON.stringify(value) };
  const { label, date, url, members, weights, attributes } = value;
  return {
    kind,
    id: key,
    label,
    date,
    url,
    members: JSON.stringify(members),
    weights: weights && JSON.stringify(weights),
    attributes: attributes && JSON.stringify(attributes),
  };
}

export function unitFrom({ id, label, date, url, members, weights, attributes }: UnitProperties): Unit {
  return {
    id,
    label: label ?? undefined,
    date: date ?? undefined,
    url: url ?? undefined,
    members: JSON.parse(members),
    weights: weights ? JSON.parse(weights) : undefined,
    attributes: attributes ? JSON.parse(attributes) : undefined,
  };
}

export function entryFrom(revision: RevisionProperties): StoredEntry {
  const { kind, id: key, value } = revision;
  try {
    return { kind, key, value: kind === 'unit' ? unitFrom(revision) : JSON.parse(value) };
  } catch {
    return { kind, key, flaw: UNREADABLE };
  }
}
