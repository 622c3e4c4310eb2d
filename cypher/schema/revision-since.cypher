CREATE INDEX throughline_revision_since IF NOT EXISTS
FOR (r:ThroughlineRevision) ON (r.corpus, r.since)
