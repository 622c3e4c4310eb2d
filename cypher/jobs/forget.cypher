MATCH (j:ThroughlineJob)
WHERE j.id < $id
WITH j LIMIT toInteger($limit)
DELETE j
RETURN count(*) AS done
