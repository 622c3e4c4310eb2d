UNWIND $units AS node
MATCH (u) WHERE elementId(u) = node
REMOVE u:ThroughlineUnit
WITH u
MATCH (u)-[link:CONTAINS]->(:ThroughlineItem)
DELETE link
