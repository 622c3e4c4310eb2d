import type { GraphInspector } from '../inspection.ts';
import type { Head } from '../store.ts';
import type { Connection } from './connection.ts';

export function graphInspector(connection: Connection, { corpus, version }: Head): GraphInspector {
  return {
    items: () => connection.stream('verify/items', { corpus }),
    units: () => connection.stream('verify/units', { corpus, version }),
    edgesFrom: (nodes) => connection.read('verify/edges', { nodes }),
  };
}
