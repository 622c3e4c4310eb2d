// A-B-C-D. Each end's neighbours are collected once. Middle edges are followed from the Bs, and each C's last link is
// looked up once for all the chains through it.
MATCH (a:ThroughlineItem {corpus: $corpus, key: $from}), (d:ThroughlineItem {corpus: $corpus, key: $to})
WITH a, d, COLLECT { MATCH (a)-[:CO_OCCURS]-(n) RETURN n } AS nearA, COLLECT { MATCH (d)-[:CO_OCCURS]-(n) RETURN n } AS nearD
WITH a, d, nearD, [n IN nearD WHERE NOT n IN nearA] AS cs
MATCH (a)-[ab:CO_OCCURS]-(b)
WHERE NOT b IN nearD
WITH d, cs, b, b.count AS bCount, toFloat(ab.count) / (a.count + b.count - ab.count) AS first
MATCH (b)-[bc:CO_OCCURS]-(c)
WHERE c IN cs
WITH d, c, b, first, toFloat(bc.count) / (bCount + c.count - bc.count) AS second
WITH d, c, collect([b, CASE WHEN first < second THEN first ELSE second END]) AS ways
MATCH (c)-[cd:CO_OCCURS]-(d)
WITH c, ways, toFloat(cd.count) / (c.count + d.count - cd.count) AS third
UNWIND ways AS way
WITH c, way[0] AS b, CASE WHEN way[1] < third THEN way[1] ELSE third END AS strength
ORDER BY strength DESC
LIMIT 10
RETURN b.label AS b, c.label AS c, strength
