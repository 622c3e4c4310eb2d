UNWIND $edges AS change
MATCH ()-[edge]->() WHERE elementId(edge) = change[0]
SET edge.count = toInteger(change[1])
