CREATE CONSTRAINT throughline_job_id IF NOT EXISTS
FOR (j:ThroughlineJob) REQUIRE j.id IS UNIQUE
