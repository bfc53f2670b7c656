# A Neo4j of your own for Doxa, in place of the one that it runs by itself.
#
#   export DOXA_NEO4J_URI=neo4j://127.0.0.1:7687 DOXA_NEO4J_PASSWORD=<8 or more characters>
#   docker compose up --wait
#   doxa serve
services:
  neo4j:
    image: neo4j:2026.01.4-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    environment:
      NEO4J_AUTH: neo4j/${DOXA_NEO4J_PASSWORD:?Set DOXA_NEO4J_PASSWORD first}
      NEO4J_server_bolt_advertised__address: 127.0.0.1:7687
      NEO4J_server_memory_heap_max__size: 4g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_checkpoint_interval_time: 15s
      # No reports. From Neo4j 2026.05 on, also set NEO4J_server_fleet__discovery_enabled to false.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
    healthcheck:
      test: ["CMD", "bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/7687"]
      interval: 2s
      retries: 90

volumes:
  data:
