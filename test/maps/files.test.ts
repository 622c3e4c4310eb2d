import { run as infomap } from '@mapequation/infomap/node';
import { Resvg } from '@resvg/resvg-js';
import { parse as parseCsv } from 'csv-parse/sync';
import Graph from 'graphology';
import gexf from 'graphology-gexf';
import graphml from 'graphology-graphml';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { seededRandom } from '../../src/analysis/random.ts';
import { mapOf } from '../support/matrices.ts';
import { onEmbedded, unit } from '../support/stores.ts';

const LABELS = ['<b>Müller & "Söhne"</b>', '=SUM(A1)', 'two\nlines', 'back\\', 'bell\u0007 李'];
const UNDIRECTED = [
  [0, 5, 2, 0, 0],
  [5, 0, 0.25, 0, 0],
  [2, 0.25, 0, 1, 0],
  [0, 0, 1, 0, 0],
  [0, 0, 0, 0, 0],
];
const DIRECTED = UNDIRECTED.map((row, i) => row.map((cell, j) => (j < i ? 2 * cell : cell)));

/** What VOSviewer's reader asks of a file. */
const VOSVIEWER = z.object({
  network: z.strictObject({
    items: z
      .array(
        z.strictObject({
          id: z.int(),
          label: z.string(),
          x: z.number(),
          y: z.number(),
          cluster: z.int().min(1),
          weights: z.record(z.string(), z.number().min(0)),
        }),
      )
      .min(3),
    links: z.array(z.strictObject({ source_id: z.int(), target_id: z.int(), strength: z.number().positive() })),
  }),
});

function numbers(svg, tag, names) {
  return (svg.split('class="legend"')[0].match(new RegExp(`<${tag} [^>]*>`, 'g')) ?? []).map((start) =>
    names.map((name) => Number(new RegExp(` ${name}="([^"]*)"`).exec(start)[1])),
  );
}

onEmbedded('files of maps', (site) => {
  const networkAs = async (format, values) => {
    const fields = `network { directed nodes { x cluster } links { source target weight distance } file: export(format: ${format}) }`;
    return (await mapOf(site, values, fields, { labels: LABELS })).data.map.network;
  };

  it.each([
    ['GRAPHML', graphml, 1],
    ['GEXF', gexf, 100],
  ])('are read back from %s by graphology', async (format, reader, scale) => {
    for (const values of [UNDIRECTED, DIRECTED]) {
      const { file, directed, nodes, links } = await networkAs(format, values);
      const graph = reader.parse(Graph, file);
      expect(graph.type).toBe(directed ? 'directed' : 'undirected');
      expect(graph.mapNodes((_, node) => node)).toMatchObject(
        nodes.map(({ x, cluster }, i) => ({ label: LABELS[i].replace('\u0007', '\ufffd'), x: scale * x, cluster })),
      );
      const indexOf = (key) => graph.nodes().indexOf(key);
      expect(
        graph.mapEdges((_, { weight, distance }, a, b) => ({
          source: indexOf(a),
          target: indexOf(b),
          weight,
          distance,
        })),
      ).toEqual(links);
    }
  });

  it('are read back from Pajek by Infomap', async () => {
    const { file, links } = await networkAs('PAJEK', DIRECTED);
    const { net } = await infomap(file, { args: '--silent --directed --no-infomap -o network' });
    expect(net.match(/".*"/g)).toEqual([
      `"<b>Müller & 'Söhne'</b>"`,
      '"=SUM(A1)"',
      '"two lines"',
      '"back/"',
      '"bell  李"',
    ]);
    expect(net.match(/^\d+ \d+ .*/gm)).toEqual(
      links.map(({ source, target, weight }) => `${source + 1} ${target + 1} ${weight}`),
    );
    expect((await networkAs('PAJEK', UNDIRECTED)).file).toContain('\r\n*Edges\r\n1 2 5\r\n');
  });

  it('are read back from CSV, in which no label is a formula', async () => {
    const rows = parseCsv((await networkAs('CSV', UNDIRECTED)).file, { columns: true, cast: true });
    expect(rows.length).toBe(4);
    expect(rows[2]).toEqual({ source: "'=SUM(A1)", target: 'two\nlines', weight: 0.25, distance: 4 });
  });

  it('number labels that repeat, where a label is all that names a node', async () => {
    const fields = 'network { pajek: export(format: PAJEK) csv: export(format: CSV) }';
    const { pajek, csv } = (await mapOf(site, UNDIRECTED, fields, { labels: ['a', 'a', 'a (2)', 'b"', "b'"] })).data.map
      .network;
    expect(pajek.match(/".*"/g)).toEqual(['"a"', '"a (3)"', '"a (2)"', `"b'"`, `"b' (2)"`]);
    expect(csv).toContain('\na,a (3),5,');
  });

  it('give VOSviewer each pair once, with its stronger direction', async () => {
    const { items, links } = VOSVIEWER.parse(JSON.parse((await networkAs('VOSVIEWER', DIRECTED)).file)).network;
    expect(items.map(({ id, label }) => [id, label])).toEqual(LABELS.map((label, i) => [i + 1, label]));
    expect(links.map(Object.values)).toEqual([
      [1, 2, 10],
      [1, 3, 4],
      [2, 3, 0.5],
      [3, 4, 2],
    ]);
  });

  const PICTURES =
    'pathfinder { svg: export(format: SVG) } som { svg } hexagons: som(grid: HEXAGONAL) { svg } mds { svg }';

  it('are SVG that a renderer takes, with labels as text', async () => {
    for (const { svg } of Object.values((await mapOf(site, DIRECTED, PICTURES, { labels: LABELS })).data.map)) {
      expect(svg).toContain('>&lt;b&gt;Müller &amp; &quot;Söhne&quot;&lt;/b&gt;</text>');
      expect(new Resvg(svg, { font: { loadSystemFonts: false } }).render().pixels.some((byte) => byte < 100)).toBe(
        true,
      );
    }
  });

  it.each([25, 100, 500])('have labels that cover neither each other nor a disc, at %i items', async (size) => {
    const corpus = site.name();
    const random = seededRandom(size);
    const nameOf = (item) => `${'Mm'.repeat(1 + (item % 4))} ${item}`;
    const drawn = (topic) => nameOf((Math.floor(size * random() ** 4) + topic) % size);
    const units = Array.from({ length: 6 * size }, (_, i) =>
      unit(`${i}`, new Set([nameOf(i % size), ...Array.from({ length: 6 }, () => drawn(10 * (i % 5)))])),
    );
    await site.commit(corpus, units);
    const { slice } = await site.ask(
      corpus,
      `slice(size: ${size}) { items { count } map(measure: COSINE) { ${PICTURES.replace('mds', 'mds(toDistance: COMPLEMENT)')} } }`,
    );

    for (const { svg } of Object.values(slice.map)) {
      const labels = numbers(svg, 'text', ['x', 'y', 'textLength', 'font-size']).map(([x, y, width, em]) => [
        x,
        y - 0.8 * em,
        x + width,
        y + 0.2 * em,
      ]);
      const circles = numbers(svg, 'circle', ['cx', 'cy', 'r']);
      const discs = circles.map(([x, y, r]) => [x - r + 0.2, y - r + 0.2, x + r - 0.2, y + r - 0.2]);
      const overlap = (a, b) => a !== b && a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
      expect(labels.filter((a) => labels.some((b) => overlap(a, b)) || discs.some((b) => overlap(a, b)))).toEqual([]);
      expect(labels.length).toBeGreaterThanOrEqual(0.97 * size);
      const [left, top, width, height] = /viewBox="(.*?)"/.exec(svg)[1].split(' ').map(Number);
      expect(
        labels.every((box) => box[0] > left && box[1] > top && box[2] < left + width && box[3] < top + height),
      ).toBe(true);
      expect((circles[9][2] / circles[0][2]) ** 2).toBeCloseTo(slice.items[9].count / slice.items[0].count, 1);
    }
  });

  it('are written as they are by `query --raw`, and not at all after an error', async () => {
    const ask = (field, path) =>
      site.run([
        'query',
        `{ m: proximities(labels: ["a", "b"], values: [[0, 1], [1, 0]], kind: DISTANCE) { ${field} } }`,
        '--raw',
        path,
      ]);
    expect((await ask('network { export(format: CSV) }', 'm.network.export')).stdout).toBe(
      'source,target,weight,distance\na,b,1,1\n',
    );
    expect(await ask('som(width: 0) { svg }', 'm.som.svg')).toMatchObject({ status: 1, stdout: '' });
    expect((await ask('mds { svg }', 'm.som.svg')).stderr).toContain(
      'no field in the reply named "som". Did you mean "mds"?',
    );
  });
});
