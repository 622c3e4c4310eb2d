MATCH (c:ThroughlineCorpus)
RETURN properties(c) AS record
