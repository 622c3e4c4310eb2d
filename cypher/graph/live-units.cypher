UNWIND $ids AS id
MATCH (u:ThroughlineRevision {corpus: $corpus, kind: 'unit', id: id})
USING INDEX u:ThroughlineRevision(corpus, kind, id)
WHERE u.until IS NULL
RETURN id, elementId(u) AS node, u:ThroughlineUnit AS isLinked
