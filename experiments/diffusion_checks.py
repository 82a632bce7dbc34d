#!/usr/bin/env python3
"""Score diffusion on a corpus as it is, with one side missing or spoilt, and on unseen nodes.

CORPUS is a folder with edges.tsv, text.tsv and labels.tsv, as `textwalk import` writes it.
Prints macro-F1 from scikit-learn's linear SVM.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

Rows = list[list[str]]
Vectors = dict[str, NDArray[np.float32]]


def read_rows(path: Path) -> Rows:
    return [line.split("\t")[:2] for line in path.read_text("utf-8").split("\n")[1:] if line]


def embed(folder: Path, command: list[str], edges: Rows, texts: Rows) -> Vectors:
    for name, header, rows in ("edges", "source\ttarget", edges), ("text", "id\ttext", texts):
        if rows:
            path = folder / f"{name}.tsv"
            path.write_text("\n".join([header, *map("\t".join, rows)]) + "\n", "utf-8")
            command = [*command, f"--{name}", str(path)]
    subprocess.run(["textwalk", *command, "-o", str(folder / "out.npy")], check=True)
    ids = (folder / "out.ids.txt").read_text("utf-8").split("\n")
    return dict(zip(ids, normalize(np.load(folder / "out.npy")), strict=False))


def macro_f1(fitted: Vectors, tested: Vectors, known: Rows, unknown: Rows) -> float:
    def matrix(vectors: Vectors, rows: Rows) -> NDArray[np.float32]:
        nothing = np.zeros_like(next(iter(vectors.values())))
        return np.array([vectors.get(node, nothing) for node, _ in rows])

    model = LinearSVC().fit(matrix(fitted, known), [label for _, label in known])
    guesses = model.predict(matrix(tested, unknown))
    return float(f1_score([label for _, label in unknown], guesses, average="macro"))


def split(labels: Rows, share: float, seed: int) -> tuple[Rows, Rows]:
    mixed = [labels[i] for i in np.random.default_rng(seed).permutation(len(labels))]
    return mixed[: int(share * len(mixed))], mixed[int(share * len(mixed)) :]


def spoilt(folder: Path, edges: Rows, texts: Rows, labels: Rows) -> None:
    random = np.random.default_rng(0)
    rewired = random.permutation(np.ravel(edges)).reshape(-1, 2).tolist()
    order = random.permutation(len(texts))
    shuffled = [[node, texts[other][1]] for (node, _), other in zip(texts, order, strict=True)]
    variants: dict[str, tuple[Rows, Rows]] = {
        "text alone": ([], texts),
        "rewired edges": (rewired, texts),
        "graph alone": (edges, []),
        "shuffled texts": (edges, shuffled),
    }
    for name, parts in variants.items():
        vectors = embed(folder, ["train", "--method", "diffusion"], *parts)
        scores = [macro_f1(vectors, vectors, *split(labels, 0.3, seed)) for seed in range(3)]
        print(f"{name}\t{np.mean(scores):.3f}")


def unseen(folder: Path, edges: Rows, texts: Rows, labels: Rows) -> None:
    known, unknown = split(labels, 0.9, 0)
    held = {node for node, _ in unknown}

    def part(new: bool) -> tuple[Rows, Rows]:
        return (
            [edge for edge in edges if held.isdisjoint(edge) != new],
            [text for text in texts if (text[0] in held) == new],
        )

    model = str(folder / "model.tw")
    whole = embed(folder, ["train", "--method", "diffusion"], edges, texts)
    print(f"trained on\t{macro_f1(whole, whole, known, unknown):.3f}")
    old = embed(folder, ["train", "--method", "diffusion", "-o", model], *part(new=False))
    for command in "infer", "update":
        new = embed(folder, [command, model], *part(new=True))
        print(f"{command}\t{macro_f1(old, new, known, unknown):.3f}")


def main() -> None:
    checks = {"spoilt": spoilt, "unseen": unseen}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("corpus", type=Path)
    args = parser.parse_args()
    tables = [read_rows(args.corpus / f"{name}.tsv") for name in ("edges", "text", "labels")]
    with tempfile.TemporaryDirectory() as folder:
        checks[args.check](Path(folder), *tables)


if __name__ == "__main__":
    main()
