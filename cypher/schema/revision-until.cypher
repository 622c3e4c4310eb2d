CREATE INDEX throughline_revision_until IF NOT EXISTS
FOR (r:ThroughlineRevision) ON (r.corpus, r.until)
