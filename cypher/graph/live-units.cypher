UNWIND $ids AS id
MATCH (u:ThroughlineRevision {corpus: $corpus, kind: 'unit', id: id})
USING INDEX u:ThroughlineRevision(corpus, kind, id)
WHERE u.since <= $wanted AND (u.until IS NULL OR u.until > $wanted)
RETURN id, elementId(u) AS node, u:ThroughlineUnit AS isLinked
