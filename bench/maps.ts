import { deepStrictEqual, ok } from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Environment } from '../scripts/command.ts';
import { realFiles } from '../scripts/real-data.ts';
import { pathfinder } from '../src/analysis/maps/pathfinder/pathfinder.ts';
import { givenProximities } from '../src/analysis/maps/proximities.ts';
import { Meter } from '../src/graph/meter.ts';
import { median, medianMs, ratioRow, timed } from './measure.ts';
import { runPeer } from './peers.ts';
import { command, type Server, serve } from './product.ts';

const CORPUS = 'authors-0';
const SAMPLE_MS = 2000;

interface Trained {
  ms: number;
  quantizationError: number;
  topographicError: number;
}

/** Both read the same plain files. Throughline's two commands also start twice, store the corpus and draw the map. */
async function compareFirstMap(folder: string, env: Environment): Promise<string[]> {
  const exports = join(folder, 'exports');
  mkdirSync(exports);
  const paths = realFiles('wos-imetrics').map((file) => {
    const path = join(exports, basename(file, '.gz'));
    writeFileSync(path, gunzipSync(readFileSync(file)));
    return path;
  });
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    const map = `{ corpus(name: "authors-${round}") { slice(seed: "White HD") { map { pathfinder { export(format: SVG) } } } } }`;
    const { ms } = await timed(async () => {
      await command(['ingest', `authors-${round}`, ...paths, '--items', 'cited-authors'], env);
      await command(['query', map], env);
    });
    times.push(ms);
  }
  const theirs = await runPeer<{ ms: number; unitCount: number }>('cocitation.py', exports);
  deepStrictEqual(theirs.unitCount, 8140);
  return ratioRow('From Web of Science files to a first map, ms', 'metaknowledge', theirs.ms, median(times), '10x');
}

async function writeMatrix(server: Server, folder: string, size: number): Promise<{ path: string; rows: number[][] }> {
  const query = `{ corpus(name: "${CORPUS}") { slice(size: ${size}) { matrix } } }`;
  const rows = (await server.ask<{ corpus: { slice: { matrix: number[][] } } }>(query)).corpus.slice.matrix;
  const path = join(folder, `${size}.csv`);
  writeFileSync(path, rows.join('\n').concat('\n'));
  return { path, rows };
}

/** Both start from the counts in memory. One spanning tree is less than the network, which keeps every tie. */
async function comparePathfinder(server: Server, folder: string): Promise<string[][]> {
  const { path, rows } = await writeMatrix(server, folder, 1000);
  const { tree, euclidean } = await runPeer<Record<string, { ms: number; links: number[][] }>>('pathfinder.py', path);
  const matrix = givenProximities(rows.map(String), rows, 'SIMILARITY');
  const prune = (r?: number): string[] | undefined =>
    pathfinder(matrix, new Meter(), { r, toDistance: 'RECIPROCAL', maxLinks: Infinity })?.links.map(
      ({ source, target }) => `${source},${target}`,
    );
  const kept = new Set(prune());
  ok(tree.links.every((link) => kept.has(link.join())));
  deepStrictEqual(prune(2), euclidean.links.map(String));
  const time = (r?: number): Promise<number> => medianMs(async () => prune(r), SAMPLE_MS);
  return [
    ratioRow('Pathfinder, 1,000 authors, r = infinity, ms', 'scipy', tree.ms, await time(), '2x'),
    ratioRow('Pathfinder, 1,000 authors, r = 2, ms', 'scipy', euclidean.ms, await time(2), '2x'),
  ];
}

/** Throughline is timed over HTTP, with the counting of the matrix. */
async function compareSom(
  server: Server,
  folder: string,
  [size, side, seeds, goal]: number[],
): Promise<{ ratio: string[]; errors: string[] }> {
  const theirs = await runPeer<Trained[]>('som.R', (await writeMatrix(server, folder, size)).path, side, seeds);
  const train = async (seed: number): Promise<Trained> => {
    const som = `som(width: ${side}, height: ${side}, seed: ${seed}) { quantizationError topographicError placements { x y } }`;
    const { ms, value } = await timed(() =>
      server.ask<{ corpus: { slice: { map: { som: Trained } } } }>(
        `{ corpus(name: "${CORPUS}") { slice(size: ${size}) { map { ${som} } } } }`,
      ),
    );
    return { ...value.corpus.slice.map.som, ms };
  };
  await medianMs(() => train(0), SAMPLE_MS / 2);
  const ours: Trained[] = [];
  for (let seed = 1; seed <= seeds; seed++) ours.push(await train(seed));

  const name = `${size.toLocaleString('en')} authors on ${side} by ${side}`;
  const [theirMs, ourMs] = [theirs, ours].map((runs) => median(runs.map(({ ms }) => ms)));
  const means = (['quantizationError', 'topographicError'] as const).flatMap((error) =>
    [theirs, ours].map((runs) => (runs.reduce((sum, run) => sum + run[error], 0) / seeds).toFixed(3)),
  );
  return {
    ratio: ratioRow(`Self-organizing map, ${name}, ms`, 'kohonen', theirMs, ourMs, `${goal}x`),
    errors: [name, `${seeds}`, ...means],
  };
}

export async function compareMaps(
  folder: string,
  env: Environment,
): Promise<{ ratios: string[][]; errors: string[][] }> {
  const firstMap = await compareFirstMap(folder, env);
  const server = await serve(env);
  const networks = await comparePathfinder(server, folder);
  const soms = [
    await compareSom(server, folder, [100, 10, 21, 3]),
    await compareSom(server, folder, [1000, 20, 3, 50]),
  ];
  await server.stop();
  return {
    ratios: [firstMap, ...networks, ...soms.map(({ ratio }) => ratio)],
    errors: soms.map(({ errors }) => errors),
  };
}
