"""What users do with vectors in scikit-learn, openTSNE and NumPy: TASK VECTORS.npy PATH

PATH is a corpus; for the projections, the .tsv to write; for `trust`, the .tsv to score.
"""

import sys
from pathlib import Path

import numpy as np
from common import THREADS, Matrix, print_report, report, timed
from corpus import load
from judge import classify, read_vectors
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness
from sklearn.metrics import normalized_mutual_info_score
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

RANKED_NODES = 1000
SCORED_POINTS = 10000


def cluster(rows: dict[str, int], unit: Matrix, labels: dict[str, list[str]]) -> None:
    truth = [own[0] for own in labels.values()]
    with timed():
        found = KMeans(len(set(truth)), n_init=10, random_state=1).fit_predict(unit)
    report["nmi"] = normalized_mutual_info_score(truth, found[[rows[node] for node in labels]])


def reconstruct(rows: dict[str, int], unit: Matrix, edges: list[tuple[str, str]]) -> None:
    neighbours: dict[int, list[int]] = {}
    for source, target in edges:
        neighbours.setdefault(rows[source], []).append(rows[target])
        neighbours.setdefault(rows[target], []).append(rows[source])
    sample = np.random.default_rng(1).permutation(list(neighbours))[:RANKED_NODES]
    precisions = []
    with timed():
        for node, cosines in zip(sample, unit[sample] @ unit.T, strict=True):
            cosines[node] = -np.inf
            below = np.searchsorted(np.sort(cosines), cosines[neighbours[node]])
            ranks = np.sort(len(cosines) - below)
            precisions.append(np.mean(np.arange(1, len(ranks) + 1) / ranks))
    report["map"] = float(np.mean(precisions))


def project(task: str, unit: Matrix, out: Path) -> None:
    if task == "opentsne":
        import openTSNE

        projection = openTSNE.TSNE(n_jobs=THREADS, random_state=1).fit
    else:
        projection = (PCA(2) if task == "pca" else TSNE(n_jobs=THREADS)).fit_transform
    with timed():
        places = projection(unit)
    np.savetxt(out, np.c_[np.arange(len(unit)), places], delimiter="\t", header="row\tx\ty")


def main(task: str, source: Path, path: Path) -> None:
    rows, vectors = read_vectors(source)
    unit = normalize(vectors)
    if task == "classify":
        labels = load(path).labels
        with timed():
            report.update(classify(rows, vectors, labels, ratio=0.3, repeats=3))
    elif task == "cluster":
        cluster(rows, unit, load(path).labels)
    elif task == "reconstruct":
        reconstruct(rows, unit, load(path).distinct_edges())
    elif task == "similar":
        with timed():
            NearestNeighbors(n_neighbors=10, algorithm="brute").fit(unit).kneighbors()
    elif task == "trust":
        places = np.loadtxt(path, delimiter="\t", skiprows=1, usecols=(1, 2), comments=None)
        score = trustworthiness(unit[:SCORED_POINTS], places[:SCORED_POINTS], n_neighbors=10)
        report["trustworthiness"] = float(score)
    else:
        project(task, vectors if task == "pca" else unit, path)
    print_report()


main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
