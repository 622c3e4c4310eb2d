/** What plain Cypher finds in Neo4j, as sorted lines of text. */
export async function publishedGraph(site, corpus) {
  const lines = async (text) => (await site.cypher(text, { corpus })).flatMap(({ lines }) => lines).sort();
  const item = (name) => `${name}.type + ':' + ${name}.key`;
  return {
    items: await lines(
      `MATCH (i:ThroughlineItem {corpus: $corpus}) RETURN collect(${item('i')} + ' ' + i.count) AS lines`,
    ),
    units: await lines('MATCH (u:ThroughlineUnit {corpus: $corpus}) RETURN collect(u.id) AS lines'),
    contains: await lines(
      `MATCH (u)-[:CONTAINS]->(i:ThroughlineItem {corpus: $corpus}) RETURN collect(u.id + ' ' + ${item('i')}) AS lines`,
    ),
    edges: await lines(
      `MATCH (a:ThroughlineItem {corpus: $corpus})-[e:CO_OCCURS]->(b) RETURN collect(${item('a')} + ' ' + ${item('b')} + ' ' + e.count) AS lines`,
    ),
  };
}

/** The same, recounted from the units. */
export function recountedGraph(units) {
  const tally = (names) => {
    const counts = new Map();
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
    return [...counts].map(([name, count]) => `${name} ${count}`).sort();
  };
  return {
    items: tally(units.flatMap(({ members }) => members)),
    units: units.map(({ id }) => id).sort(),
    contains: units.flatMap(({ id, members }) => members.map((item) => `${id} ${item}`)).sort(),
    edges: tally(
      units.flatMap(({ members }) => members.flatMap((a) => members.filter((b) => a < b).map((b) => `${a} ${b}`))),
    ),
  };
}
