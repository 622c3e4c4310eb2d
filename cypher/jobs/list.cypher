MATCH (j:ThroughlineJob)
WHERE j.id IS NOT NULL AND ($corpus IS NULL OR j.corpus = $corpus)
RETURN j.value AS value
ORDER BY j.id DESC
LIMIT toInteger($limit)
