MATCH (r:ThroughlineRevision {corpus: $corpus})
USING INDEX r:ThroughlineRevision(corpus, since)
WHERE r.since > $version AND r.kind = 'unit'
RETURN elementId(r) AS node, r.members AS members, r.until IS NULL AND NOT r:ThroughlineUnit AS unlinked
