// The units that hold two items.
// :param {corpus: 'example', from: 'Night cramps', to: 'Muscle excitability'}
MATCH (:ThroughlineItem {corpus: $corpus, key: $from})<-[:CONTAINS]-(unit:ThroughlineUnit),
      (unit)-[:CONTAINS]->(:ThroughlineItem {corpus: $corpus, key: $to})
RETURN unit.id AS id, unit.date AS date, unit.label AS label
ORDER BY date, id
