"""Times metaknowledge on a folder of Web of Science files, up to its author co-citation network."""

import json
import sys
import time

import metaknowledge

metaknowledge.VERBOSE_MODE = False
start = time.perf_counter()
records = metaknowledge.RecordCollection(sys.argv[1])
records.networkCoCitation(nodeType="author")
print(json.dumps({"ms": 1000 * (time.perf_counter() - start), "unitCount": len(records)}))
