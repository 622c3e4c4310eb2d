import { csvLines } from './csv.ts';
import type { DrawnNetwork, DrawnNode } from './figure.ts';
import { element, XML_DECLARATION, xmlText } from './xml.ts';

const LINK_ATTRIBUTES = ['weight', 'distance'] as const;

/** The whole numbers that the nodes have. */
function countsOf([first]: readonly DrawnNode[]): ('cluster' | 'degree' | 'count')[] {
  return first?.count === undefined ? ['cluster', 'degree'] : ['cluster', 'degree', 'count'];
}

function xmlFile(root: string): string {
  return `${XML_DECLARATION}\n${root}\n`;
}

export function graphml({ directed, nodes, links }: DrawnNetwork): string {
  const counts = countsOf(nodes);
  const keys = (owner: string, type: string, names: readonly string[]): string[] =>
    names.map((name) => element('key', { id: name, for: owner, 'attr.name': name, 'attr.type': type }));
  const data = <T>(owner: T, names: readonly (keyof T & string)[]): string =>
    names.map((key) => element('data', { key }, xmlText(owner[key] as string | number))).join('');
  return xmlFile(
    element('graphml', { xmlns: 'http://graphml.graphdrawing.org/xmlns' }, [
      ...keys('node', 'string', ['label']),
      ...keys('node', 'double', ['x', 'y']),
      ...keys('node', 'int', counts),
      ...keys('edge', 'double', LINK_ATTRIBUTES),
      element('graph', { edgedefault: directed ? 'directed' : 'undirected' }, [
        ...nodes.map((node, index) => element('node', { id: `n${index}` }, data(node, ['label', 'x', 'y', ...counts]))),
        ...links.map((link) =>
          element('edge', { source: `n${link.source}`, target: `n${link.target}` }, data(link, LINK_ATTRIBUTES)),
        ),
      ]),
    ]),
  );
}

/** Gephi draws a node about 10 wide, and its y axis points up. */
const GEPHI_SCALE = 100;

export function gexf({ directed, nodes, links }: DrawnNetwork): string {
  const counts = countsOf(nodes);
  const declare = (owner: string, type: string, names: readonly string[]): string =>
    element(
      'attributes',
      { class: owner },
      names.map((name) => element('attribute', { id: name, title: name, type })),
    );
  const values = <T>(owner: T, names: readonly (keyof T & string)[]): string =>
    element(
      'attvalues',
      {},
      names.map((name) => element('attvalue', { for: name, value: owner[name] as number })).join(''),
    );
  const position = ({ x, y }: DrawnNode): string =>
    element('viz:position', { x: GEPHI_SCALE * x, y: -GEPHI_SCALE * y, z: 0 });
  // Version 1.2, since every reader knows it.
  const namespace = 'http://www.gexf.net/1.2draft';
  return xmlFile(
    element('gexf', { xmlns: namespace, 'xmlns:viz': `${namespace}/viz`, version: '1.2' }, [
      element('graph', { mode: 'static', defaultedgetype: directed ? 'directed' : 'undirected' }, [
        declare('node', 'integer', counts),
        declare('edge', 'double', ['distance']),
        element(
          'nodes',
          {},
          nodes.map((node, id) => element('node', { id, label: node.label }, values(node, counts) + position(node))),
        ),
        element(
          'edges',
          {},
          links.map((link, id) =>
            element(
              'edge',
              { id, source: link.source, target: link.target, weight: link.weight },
              values(link, ['distance']),
            ),
          ),
        ),
      ]),
    ]),
  );
}

/** Pajek's and CSV's readers know a node by its label, so a repeat gets a number. */
function distinct(labels: readonly string[]): string[] {
  const taken = new Set(labels);
  const uses = new Map<string, number>();
  return labels.map((label) => {
    let use = (uses.get(label) ?? 0) + 1;
    while (use > 1 && taken.has(`${label} (${use})`)) use++;
    uses.set(label, use);
    return use > 1 ? `${label} (${use})` : label;
  });
}

/** Pajek has no escapes, and wants positions between 0 and 1 and DOS line ends. */
export function pajek({ directed, nodes, links }: DrawnNetwork): string {
  const reach = nodes.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0) || 1;
  const place = (value: number): string => (0.5 + (0.45 * value) / reach).toFixed(5);
  const plain = (label: string): string =>
    label
      .replaceAll('"', "'")
      .replaceAll('\\', '/')
      .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');
  const labels = distinct(nodes.map(({ label }) => plain(label)));
  return [
    `*Vertices ${nodes.length}`,
    ...nodes.map(({ x, y }, index) => `${index + 1} "${labels[index]}" ${place(x)} ${place(y)} 0.5`),
    directed ? '*Arcs' : '*Edges',
    ...links.map(({ source, target, weight }) => `${source + 1} ${target + 1} ${weight}`),
    '',
  ].join('\r\n');
}

/** VOSviewer knows only undirected similarities, and would add up two directions. The stronger is kept. */
export function vosviewer({ nodes, links }: DrawnNetwork): string {
  const pairs = new Map<number, { source_id: number; target_id: number; strength: number }>();
  for (const { source, target, similarity } of links) {
    const [low, high] = [Math.min(source, target), Math.max(source, target)];
    const key = low * nodes.length + high;
    // It reads a strength of 0 as 1.
    const strength = Math.max(similarity, pairs.get(key)?.strength ?? 1e-100);
    pairs.set(key, { source_id: low + 1, target_id: high + 1, strength });
  }
  const items = nodes.map(({ label, x, y, cluster, count, degree }, index) => ({
    id: index + 1,
    label,
    x,
    y: -y,
    cluster,
    weights: count === undefined ? { Degree: degree } : { Units: count },
  }));
  return `${JSON.stringify({ network: { items, links: [...pairs.values()] } })}\n`;
}

export function linkTable(given: readonly string[], links: DrawnNetwork['links']): string {
  const labels = distinct(given);
  return csvLines([
    ['source', 'target', ...LINK_ATTRIBUTES],
    ...links.map(({ source, target, weight, distance }) => [labels[source], labels[target], weight, distance]),
  ]);
}
