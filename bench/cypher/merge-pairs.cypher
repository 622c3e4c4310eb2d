// The usual recipe: MERGE each pair of each unit and add 1. Each unit's keys are sorted and looked up once.
UNWIND $units AS keys
WITH [key IN keys | COLLECT { MATCH (i:ThroughlineBenchItem {key: key}) RETURN i }[0]] AS items
UNWIND range(0, size(items) - 2) AS first
WITH items[first] AS a, items[first + 1..] AS others
UNWIND others AS b
MERGE (a)-[edge:CO_OCCURS]->(b)
ON CREATE SET edge.count = 1
ON MATCH SET edge.count = edge.count + 1
