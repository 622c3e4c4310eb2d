// Open discovery: items that never occur with the start, by the sum of each chain's weaker Jaccard link.
// :param {corpus: 'example', from: 'Night cramps'}
MATCH (a:ThroughlineItem {corpus: $corpus, key: $from})-[ab:CO_OCCURS]-(b)
WITH a, collect(b) AS direct, collect([b, b.count, toFloat(ab.count) / (a.count + b.count - ab.count)]) AS links
UNWIND links AS link
WITH direct + a AS known, link[0] AS b, link[1] AS bCount, link[2] AS first
MATCH (b)-[bc:CO_OCCURS]-(c)
WHERE NOT c IN known
WITH c, first, toFloat(bc.count) / (bCount + c.count - bc.count) AS second
WITH c, sum(CASE WHEN first < second THEN first ELSE second END) AS score
RETURN c.label AS item, score
ORDER BY score DESC, item
LIMIT 20
