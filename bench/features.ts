import type { Environment } from '../scripts/command.ts';
import { figure, medianMs, timed } from './measure.ts';
import { command, type Server } from './product.ts';

/** A corpus, and two of its items to ask about. */
export interface Subject {
  corpus: string;
  from: string;
  to: string;
}

const SAMPLE_MS = 400;

function fields({ from, to }: Subject): Record<string, string> {
  const [a, b] = [from, to].map((ref) => JSON.stringify(ref));
  const titles = '(first: 5) { nodes { label } }';
  return {
    'Item search': `items(search: ${JSON.stringify(from.slice(0, 6))}) { nodes { label count } }`,
    Neighbours: `item(ref: ${a}) { neighbors(measure: JACCARD) { nodes { b { label } count } } }`,
    'Pair, with metrics and titles': `pair(a: ${a}, b: ${b}) { metrics { lift llr fisherP } a { units${titles} } }`,
    'Matrix of 100': `slice(seed: ${a}, size: 100) { matrix }`,
    'Pathfinder on 100 Pearson profiles': `slice(seed: ${a}, size: 100) { map(profile: PEARSON) { pathfinder { links { source target } } } }`,
    'Pathfinder on 1,000, as SVG': `slice(size: 1000) { map(measure: COSINE) { pathfinder { export(format: SVG) } } }`,
    'Self-organizing map of 100, as SVG': `slice(seed: ${a}, size: 100) { map { som { svg } } }`,
    'MDS of 100, as SVG': `slice(seed: ${a}, size: 100) { map { mds { svg } } }`,
    Discovery: `discover(from: ${a}) { nodes { item { label } score } }`,
    'Discovery by SKIM': `discover(from: ${a}, ranking: SKIM) { nodes { item { label } score } }`,
    'Best chains of 3 links': `chains(from: ${a}, to: ${b}) { items { label } }`,
    'Bridges, with titles': `bridges(from: ${a}, to: ${b}) { nodes { item { label } fromUnits${titles} toUnits${titles} } }`,
    'Distance, with a chain': `distance(from: ${a}, to: ${b}) { length chains { items { label } } }`,
    Separation: `separation(from: ${a}) { histogram }`,
  };
}

/** Milliseconds by row name: the server's first request, each feature over HTTP, and a whole command. */
export async function timeFeatures(server: Server, env: Environment, subject: Subject): Promise<Map<string, string>> {
  const inCorpus = (field: string, scope = ''): string => `{ corpus(name: "${subject.corpus}" ${scope}) { ${field} } }`;
  const times = new Map([
    ['First request, which loads the corpus', (await timed(() => server.ask(inCorpus('unitCount')))).ms],
  ]);
  const features = fields(subject);
  times.set('First discovery', (await timed(() => server.ask(inCorpus(features.Discovery)))).ms);
  await server.ask(inCorpus('pairCount'));
  for (const [name, field] of Object.entries(features))
    times.set(name, await medianMs(() => server.ask(inCorpus(field)), SAMPLE_MS));
  let size = 12;
  times.set(
    'Neighbours in a new scope',
    await medianMs(() => server.ask(inCorpus(features.Neighbours, `scope: { maxUnitSize: ${size++} }`)), 0),
  );
  times.set(
    '`throughline query`, discovery',
    (await timed(() => command(['query', inCorpus(features.Discovery)], env))).ms,
  );
  return new Map([...times].map(([name, ms]) => [name, figure(ms)]));
}
