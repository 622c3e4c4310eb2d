// For people who explore the graph.
CREATE INDEX throughline_unit_id IF NOT EXISTS
FOR (u:ThroughlineUnit) ON (u.corpus, u.id)
