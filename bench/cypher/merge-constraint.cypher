CREATE CONSTRAINT bench_item_key IF NOT EXISTS FOR (i:ThroughlineBenchItem) REQUIRE i.key IS UNIQUE
