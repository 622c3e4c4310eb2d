MATCH (r:ThroughlineRevision {corpus: $corpus})
USING INDEX r:ThroughlineRevision(corpus, since)
WHERE r.since > $version AND r.since <= $wanted AND (r.until IS NULL OR r.until > $wanted)
RETURN r.id AS id, r.value AS fact
