UNWIND $nodes AS node
MATCH (a) WHERE elementId(a) = node
RETURN node, [(a)-[edge:CO_OCCURS]->(b:ThroughlineItem) | [elementId(b), edge.count]] AS edges
