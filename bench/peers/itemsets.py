"""Times pyfim's fastest algorithm on a file of baskets, from lists in memory to every itemset with its count."""

import gzip
import json
import sys

import fim
from timing import median_ms

path, min_count = sys.argv[1], int(sys.argv[2])
with (gzip.open if path.endswith(".gz") else open)(path, "rt") as file:
    baskets = [[int(item) for item in line.split()] for line in file]

# Its apriori is several times slower on all four files.
ms, found = min(
    (median_ms(lambda: miner(baskets, target="s", supp=-min_count, eval="b", thresh=-1e9), 5) for miner in (fim.fpgrowth, fim.eclat)),
    key=lambda run: run[0],
)
print(json.dumps({"ms": ms, "sets": len(found), "counts": sum(count for _, count in found)}))
