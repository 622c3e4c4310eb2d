MATCH (c:ThroughlineCorpus {name: $corpus})
RETURN properties(c) AS record
