// Each edge is followed once, from its start, and a row comes back as one record.
UNWIND $keys AS key
MATCH (i:ThroughlineItem {corpus: $corpus, key: key})
WITH collect(i) AS items
UNWIND items AS a
CALL (a, items) {
  MATCH (a)-[edge:CO_OCCURS]->(b)
  WHERE b IN items
  RETURN collect(b.key) AS others, collect(edge.count) AS counts
}
RETURN a.key AS key, a.count AS count, others, counts
