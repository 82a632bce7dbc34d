"""What the peers' scripts share. Each prints one JSON object with the seconds of its work."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
THREADS = int(os.environ.get("OMP_NUM_THREADS", "1"))

report: dict[str, float] = {}


@contextmanager
def timed() -> Iterator[None]:
    began = time.perf_counter()
    yield
    report["seconds"] = time.perf_counter() - began


def print_report() -> None:
    print(json.dumps(report))


def save_vectors(path: Path, ids: Sequence[str], vectors: Matrix) -> None:
    np.save(path, vectors)
    path.with_suffix(".ids.txt").write_text("".join(f"{name}\n" for name in ids), encoding="utf-8")
