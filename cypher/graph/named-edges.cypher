// The edges that exist from some items to given others, all named by position.
WITH [node IN $items | COLLECT { MATCH (i) WHERE elementId(i) = node RETURN i }[0]] AS items
UNWIND $rows AS row
WITH items[toInteger(row.from)] AS a, [target IN row.to | items[toInteger(target)]] AS targets
MATCH (a)-[edge:CO_OCCURS]->(b)
WHERE b IN targets
RETURN elementId(a) AS source, collect([elementId(b), elementId(edge), edge.count]) AS edges
