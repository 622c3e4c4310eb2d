MATCH (j:ThroughlineJob {id: $id})
RETURN j.value AS value
