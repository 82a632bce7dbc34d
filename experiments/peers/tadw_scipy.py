#!/usr/bin/env python3
"""textwalk's TADW, step for step, with SciPy's sparse matrices and scikit-learn.

Writes OUT.npy and OUT.ids.txt, and prints the seconds. Loading is not counted.
"""

import argparse
from pathlib import Path

import numpy as np
from common import Matrix, print_report, save_vectors, timed
from corpus import Corpus, load
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

TEXT_FEATURES = 200
LAMBDA = 0.2


def transition_matrix(corpus: Corpus, nodes: list[str]) -> sparse.csr_matrix:
    """Rows add up to 1: a node without edges leads to itself."""
    index = {node: i for i, node in enumerate(nodes)}
    a, b = np.array([(index[u], index[v]) for u, v in corpus.edges if u != v]).T
    ones = np.ones(len(a), np.float32)
    arcs = sparse.csr_matrix((ones, (a, b)), shape=(len(nodes), len(nodes)))
    adjacency = (arcs + arcs.T).sign()
    loops = sparse.diags((np.diff(adjacency.indptr) == 0).astype(np.float32))
    return normalize(adjacency + loops, norm="l1")


def tadw(corpus: Corpus, nodes: list[str], dimension: int) -> Matrix:
    weights = TfidfVectorizer(
        sublinear_tf=True, min_df=2, stop_words="english", dtype=np.float32
    ).fit_transform(corpus.text.get(node, "") for node in nodes)
    features, _, _ = randomized_svd(
        weights, TEXT_FEATURES, n_oversamples=24, n_iter=3, random_state=1
    )
    step = transition_matrix(corpus, nodes)
    once = step @ features
    walked = (once + step @ once) / 2
    squares, axes = np.linalg.eigh(walked.T @ walked)
    leading = slice(-1, -1 - dimension // 2, -1)
    singular = np.sqrt(np.maximum(squares[leading], 1e-12))
    h = axes[:, leading] * np.sqrt(np.maximum(singular - LAMBDA / 2, 0))
    return np.hstack([normalize(walked @ (h / singular)), normalize(features @ h)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--dimension", type=int, default=200)
    args = parser.parse_args()
    corpus = load(args.corpus)
    nodes = corpus.nodes()
    with timed():
        vectors = tadw(corpus, nodes, args.dimension)
    print_report()
    save_vectors(args.out, nodes, vectors)


if __name__ == "__main__":
    main()
