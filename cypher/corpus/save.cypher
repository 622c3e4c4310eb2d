MATCH (c:ThroughlineCorpus {name: $corpus})
SET c = $record
