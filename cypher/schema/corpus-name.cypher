CREATE CONSTRAINT throughline_corpus_name IF NOT EXISTS
FOR (c:ThroughlineCorpus) REQUIRE c.name IS UNIQUE
