"""Times Biopython's reader on a file of PubMed XML, and prints what it found as JSON."""

import json
import sys
import time

from Bio import Entrez
from Bio.Entrez import Parser


def refuse(url):
    raise RuntimeError(f"This Biopython lacks a DTD, and the benchmark does not fetch {url}")


Parser.urlopen = refuse

start = time.perf_counter()
with open(sys.argv[1], "rb") as file:
    articles = Entrez.read(file, validate=False)["PubmedArticle"]
headings = [{h["DescriptorName"].attributes["UI"] for h in a["MedlineCitation"].get("MeshHeadingList", [])} for a in articles]
ms = 1000 * (time.perf_counter() - start)
print(json.dumps({"ms": ms, "unitCount": len(articles), "itemCount": len(set().union(*headings))}))
