MATCH (c:ThroughlineCorpus {name: $corpus})
DETACH DELETE c
