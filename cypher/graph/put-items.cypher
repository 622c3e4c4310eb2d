// `version` marks the items whose edges with each other are being brought up to date.
UNWIND range(0, size($items) - 1) AS position
WITH position, $items[position] AS item
MERGE (i:ThroughlineItem {corpus: $corpus, type: item.type, key: item.key})
SET i.label = item.label, i.count = toInteger(item.count), i.version = toInteger($version)
RETURN elementId(i) AS node, COUNT { (i)-[:CO_OCCURS]->() } AS edges
ORDER BY position
