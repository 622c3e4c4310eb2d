// Each item is looked up once; members are positions in that list.
WITH [node IN $items | COLLECT { MATCH (i) WHERE elementId(i) = node RETURN i }[0]] AS items
UNWIND $units AS unit
MATCH (u) WHERE elementId(u) = unit.node
SET u:ThroughlineUnit
WITH u, [member IN unit.members | items[toInteger(member)]] AS members
UNWIND members AS item
CREATE (u)-[:CONTAINS]->(item)
