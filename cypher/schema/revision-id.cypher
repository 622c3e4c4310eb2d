CREATE INDEX throughline_revision_id IF NOT EXISTS
FOR (r:ThroughlineRevision) ON (r.corpus, r.kind, r.id)
