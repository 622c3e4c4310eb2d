import type { Named } from './operation.ts';

function gather(value: unknown, byLabel: Map<string, Named[]>): void {
  if (typeof value !== 'object' || value === null) return;
  const { id, label } = value as Partial<Named>;
  // A unit has an id and a label too, and is known by its date field.
  if (typeof id === 'string' && typeof label === 'string' && !('date' in value)) {
    if (!byLabel.has(label)) byLabel.set(label, []);
    byLabel.get(label)?.push(value as Named);
  }
  for (const part of Object.values(value)) gather(part, byLabel);
}

function typeOf(id: string): string {
  return id.slice(0, id.indexOf(':'));
}

/**
 * Where different items in an answer share a label, adds the type to it, or the id if the type is shared too.
 * Otherwise a rule could read "Paris → Paris", and a saved list of links would join two nodes into one.
 */
export function tellApart<Data>(data: Data): Data {
  const byLabel = new Map<string, Named[]>();
  gather(data, byLabel);
  for (const namesakes of byLabel.values()) {
    const ids = new Set(namesakes.map(({ id }) => id));
    if (ids.size === 1) continue;
    const typesDiffer = new Set([...ids].map(typeOf)).size === ids.size;
    for (const item of namesakes) item.label += ` (${typesDiffer ? typeOf(item.id) : item.id})`;
  }
  return data;
}
