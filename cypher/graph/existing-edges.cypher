UNWIND $sources AS node
MATCH (a) WHERE elementId(a) = node
MATCH (a)-[edge:CO_OCCURS]->(b)
WHERE b.version = $version AND b.corpus = $corpus
RETURN node AS source, collect([elementId(b), elementId(edge), edge.count]) AS edges
