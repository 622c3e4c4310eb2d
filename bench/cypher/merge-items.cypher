UNWIND $keys AS key
CREATE (:ThroughlineBenchItem {key: key})
