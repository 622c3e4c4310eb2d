// For people who explore the graph and know a key but not its type.
CREATE INDEX throughline_item_key IF NOT EXISTS
FOR (i:ThroughlineItem) ON (i.corpus, i.key)
