// Each item is looked up once; the edges are three parallel lists that name items by position.
WITH [node IN $items | COLLECT { MATCH (i) WHERE elementId(i) = node RETURN i }[0]] AS items
UNWIND range(0, size($counts) - 1) AS edge
WITH items[toInteger($from[edge])] AS a, items[toInteger($to[edge])] AS b, toInteger($counts[edge]) AS count
CREATE (a)-[:CO_OCCURS {count: count}]->(b)
