MATCH (j:ThroughlineJob {id: $id})
SET j.cancel = true
