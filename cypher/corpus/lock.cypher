// Writing a property takes the node's lock, so what is read next cannot change before the transaction ends.
MERGE (c:ThroughlineCorpus {name: $corpus})
SET c.lock = true
REMOVE c.lock
RETURN properties(c) AS record, timestamp() AS now
