# Write the secrets first: npm run secrets
name: throughline

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?run npm run secrets first}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: [CMD-SHELL, 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"']
      interval: 10s
      timeout: 20s
      retries: 12
      start_period: 20s

  throughline:
    build: .
    restart: unless-stopped
    init: true
    # Longer than THROUGHLINE_DRAIN_SECONDS.
    stop_grace_period: 130s
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?run npm run secrets first}
      THROUGHLINE_TOKEN: ${THROUGHLINE_TOKEN:?run npm run secrets first}
      THROUGHLINE_READ_TOKEN: ${THROUGHLINE_READ_TOKEN:-}
      THROUGHLINE_ALLOWED_ORIGINS: ${THROUGHLINE_ALLOWED_ORIGINS:-}
      THROUGHLINE_LOG_LEVEL: ${THROUGHLINE_LOG_LEVEL:-}
      THROUGHLINE_DRAIN_SECONDS: ${THROUGHLINE_DRAIN_SECONDS:-}
      THROUGHLINE_MAX_MEMORY_BYTES: ${THROUGHLINE_MAX_MEMORY_BYTES:-}
    ports:
      - 127.0.0.1:4000:4000
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  neo4j-data:
