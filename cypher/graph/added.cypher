MATCH (r:ThroughlineRevision {corpus: $corpus})
USING INDEX r:ThroughlineRevision(corpus, since)
WHERE r.since > $version AND r.until IS NULL
RETURN r.id AS id, r.value AS fact
