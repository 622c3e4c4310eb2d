// Each linking item's values are read once, and direct neighbours are dropped before any property of theirs is.
MATCH (a:ThroughlineItem {corpus: $corpus, key: $from})-[ab:CO_OCCURS]-(b)
WITH a, collect(b) AS direct, collect([b, b.count, toFloat(ab.count) / (a.count + b.count - ab.count)]) AS links
WITH direct + a AS known, links
UNWIND links AS link
WITH known, link[0] AS b, link[1] AS bCount, link[2] AS first
MATCH (b)-[bc:CO_OCCURS]-(c)
WHERE NOT c IN known
WITH c, first, bCount, bc.count AS both
WITH c, first, toFloat(both) / (bCount + c.count - both) AS second
WITH c, sum(CASE WHEN first < second THEN first ELSE second END) AS score
ORDER BY score DESC
LIMIT 20
RETURN c.label AS label, score
