// One shortest chain between two items, with the unit that makes each link.
// :param {corpus: 'example', from: 'Night cramps', to: 'Kelp extract'}
MATCH (a:ThroughlineItem {corpus: $corpus, key: $from}), (b:ThroughlineItem {corpus: $corpus, key: $to})
MATCH path = shortestPath((a)-[:CONTAINS*]-(b))
RETURN length(path) / 2 AS distance, [node IN nodes(path) | coalesce(node.label, node.id)] AS chain
