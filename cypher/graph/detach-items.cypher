UNWIND $items AS node
MATCH (i) WHERE elementId(i) = node
MATCH (i)-[link]-()
WITH link LIMIT toInteger($limit)
DELETE link
RETURN count(*) AS done
