UNWIND $items AS node
MATCH (i) WHERE elementId(i) = node
DELETE i
