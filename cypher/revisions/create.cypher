UNWIND $revisions AS revision
CREATE (r:ThroughlineRevision {corpus: $corpus, since: toInteger($version)})
SET r += revision
