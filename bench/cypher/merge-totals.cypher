MATCH (:ThroughlineBenchItem)-[edge:CO_OCCURS]->()
RETURN count(edge) AS edges, sum(edge.count) AS total, sum(edge.count * edge.count) AS squares
