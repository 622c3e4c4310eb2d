"""Reads order lines with pandas, and prints an item's 20 strongest neighbours by Jaccard's measure as JSON."""

import json
import sys
import time

import numpy as np
import pandas as pd
from scipy import sparse

wanted, *paths = sys.argv[1:]
lines = pd.concat(pd.read_csv(path, usecols=["InvoiceNo", "StockCode"], dtype=str) for path in paths)
units, _ = pd.factorize(lines["InvoiceNo"])
items, keys = pd.factorize(lines["StockCode"], sort=True)
held = (sparse.csc_array((np.ones(len(lines)), (units, items))) > 0).astype(np.int32)

item = keys.get_loc(wanted)
counts = held.sum(axis=0)
together = (held.T @ held[:, [item]]).toarray().ravel()
strength = together / (counts + counts[item] - together)
strength[item] = -1
best = np.argsort(-strength, kind="stable")[:20]
print(json.dumps({"cpuMs": 1000 * time.process_time(), "neighbours": [[keys[i], int(together[i])] for i in best]}))
