import type { Unit } from '../../corpus/unit.ts';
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
