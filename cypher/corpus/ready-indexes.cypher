SHOW INDEXES YIELD name, state
WHERE name STARTS WITH 'throughline_' AND state = 'ONLINE'
RETURN name
