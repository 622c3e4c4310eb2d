MATCH (i:ThroughlineItem {corpus: $corpus})
USING INDEX i:ThroughlineItem(corpus, key)
WHERE i.key IS NOT NULL
RETURN elementId(i) AS node
LIMIT toInteger($limit)
