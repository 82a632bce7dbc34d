"""GRAPE's engine, ensmallen, at d=128: node2vec|line|walks EDGES OUT.npy

node2vec and walks are as in run_pecanpy.py; by default GRAPE samples the neighbours of a hub.
line draws as many edges as textwalk does, with half the columns for each order.
"""

import sys
from pathlib import Path

import numpy as np
from common import print_report, save_vectors, timed
from ensmallen import Graph, models

LINE_SAMPLES = 1000
WALKS = {"walk_length": 80, "iterations": 10, "return_weight": 1 / 0.5, "explore_weight": 1 / 2}

task, edges, out = sys.argv[1], sys.argv[2], Path(sys.argv[3])
with timed():
    graph = Graph.from_csv(
        edge_path=edges,
        edge_list_header=False,
        edge_list_separator="\t",
        sources_column_number=0,
        destinations_column_number=1,
        directed=False,
        verbose=False,
    )
    if task == "walks":
        np.save(out, graph.complete_walks(**WALKS))
    elif task == "node2vec":
        model = models.SkipGram(
            embedding_size=128,
            epochs=1,
            window_size=10,
            number_of_negative_samples=5,
            verbose=False,
            **WALKS,
        )
        save_vectors(out, graph.get_node_names(), model.fit_transform(graph)[0])
    else:
        samples = LINE_SAMPLES * graph.get_number_of_nodes()
        epochs = round(samples / graph.get_number_of_directed_edges())
        settings = {"embedding_size": 64, "epochs": epochs, "verbose": False}
        first = models.FirstOrderLINE(**settings).fit_transform(graph)
        second = models.SecondOrderLINE(**settings).fit_transform(graph)[0]
        halves = [half / np.linalg.norm(half, axis=1, keepdims=True) for half in (first, second)]
        save_vectors(out, graph.get_node_names(), np.hstack(halves))
print_report()
