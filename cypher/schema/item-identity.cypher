CREATE CONSTRAINT throughline_item_identity IF NOT EXISTS
FOR (i:ThroughlineItem) REQUIRE (i.corpus, i.type, i.key) IS UNIQUE
