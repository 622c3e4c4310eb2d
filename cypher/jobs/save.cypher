// Setting the corpus takes the node's lock first. A job that has ended stays so, unless it proves to be done.
UNWIND $jobs AS job
MERGE (j:ThroughlineJob {id: job.id})
SET j.corpus = job.corpus
WITH j, job
WHERE job.state = 'DONE' OR NOT coalesce(j.ended, false)
SET j += job
WITH j
WHERE j.cancel
RETURN j.id AS id
