// The items that occur most often with one item. Each pair has one edge, so match it without a direction.
// :param {corpus: 'example', from: 'Night cramps'}
MATCH (:ThroughlineItem {corpus: $corpus, key: $from})-[edge:CO_OCCURS]-(other)
RETURN other.label AS item, edge.count AS together
ORDER BY together DESC, item
LIMIT 20
