"""Times scipy on a matrix of counts: one spanning tree, and Floyd-Warshall for the Pathfinder network at r = 2."""

import json
import sys

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import floyd_warshall, minimum_spanning_tree
from timing import median_ms

counts = np.loadtxt(sys.argv[1], delimiter=",")


def distances():
    lengths = np.divide(1, counts, out=np.zeros_like(counts), where=counts > 0)
    np.fill_diagonal(lengths, 0)
    return lengths


def tree():
    return minimum_spanning_tree(csr_matrix(np.triu(distances()))).tocoo()


def euclidean():
    squares = distances() ** 2
    return np.argwhere(np.triu((squares > 0) & (squares <= floyd_warshall(squares, directed=False) * (1 + 2e-12))))


tree_ms, found = median_ms(tree, 21)
euclidean_ms, links = median_ms(euclidean)
print(
    json.dumps(
        {
            "tree": {"ms": tree_ms, "links": np.sort(np.c_[found.row, found.col]).tolist()},
            "euclidean": {"ms": euclidean_ms, "links": links.tolist()},
        }
    )
)
