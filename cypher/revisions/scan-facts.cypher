MATCH (r:ThroughlineRevision {corpus: $corpus, kind: 'fact'})
USING INDEX r:ThroughlineRevision(corpus, kind, id)
WHERE r.id IS NOT NULL AND r.since <= $version AND (r.until IS NULL OR r.until > $version)
RETURN r.value AS value
