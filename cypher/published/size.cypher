RETURN
  COUNT { MATCH (u:ThroughlineUnit {corpus: $corpus}) WHERE u.id IS NOT NULL } AS units,
  COUNT { MATCH (i:ThroughlineItem {corpus: $corpus}) WHERE i.key IS NOT NULL } AS items,
  COLLECT { MATCH (i:ThroughlineItem {corpus: $corpus}) WHERE i.key IS NOT NULL RETURN sum(i.count) }[0] AS memberships
