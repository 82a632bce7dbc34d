"""PecanPy's node2vec (p=0.5, q=2, 10 walks of 80, d=128): MODE EDGES OUT.npy|OUT.txt

EDGES has two columns and no header. OUT.txt gets the walks alone.
"""

import sys
from pathlib import Path

from common import THREADS, print_report, save_vectors, timed
from pecanpy import pecanpy

mode, edges, out = sys.argv[1], sys.argv[2], Path(sys.argv[3])
with timed():
    graph = getattr(pecanpy, mode)(p=0.5, q=2, workers=THREADS)
    graph.read_edg(edges, weighted=False, directed=False)
    if out.suffix == ".txt":
        with out.open("w") as file:
            file.writelines("\t".join(walk) + "\n" for walk in graph.simulate_walks(10, 80))
    else:
        save_vectors(out, graph.nodes, graph.embed(dim=128, num_walks=10, walk_length=80))
print_report()
