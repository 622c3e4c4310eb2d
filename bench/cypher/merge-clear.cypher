MATCH (i:ThroughlineBenchItem)
DETACH DELETE i
