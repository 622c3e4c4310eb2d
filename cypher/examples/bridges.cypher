// The items that link two items, strongest first by the weaker of their two Jaccard links.
// :param {corpus: 'example', from: 'Night cramps', to: 'Kelp extract'}
MATCH (a:ThroughlineItem {corpus: $corpus, key: $from}), (c:ThroughlineItem {corpus: $corpus, key: $to})
MATCH (a)-[ab:CO_OCCURS]-(b)-[bc:CO_OCCURS]-(c)
WITH b, ab, bc,
     toFloat(ab.count) / (a.count + b.count - ab.count) AS first,
     toFloat(bc.count) / (b.count + c.count - bc.count) AS second
RETURN b.label AS item, ab.count AS fromCount, bc.count AS toCount,
       CASE WHEN first < second THEN first ELSE second END AS score
ORDER BY score DESC, item
LIMIT 20
