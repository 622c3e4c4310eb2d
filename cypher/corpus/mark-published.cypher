MATCH (c:ThroughlineCorpus {name: $corpus, uid: $uid})
SET c.edgesVersion = toInteger($version)
