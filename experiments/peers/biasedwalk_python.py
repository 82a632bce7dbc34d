"""BiasedWalk (depth first, alpha 1) in plain Python: EDGES

Times a sample of walks of 80, and scales that up to 10 walks a node.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

from common import print_report, report, timed

SAMPLE = 500


def walk(neighbours: dict[str, list[str]], start: str) -> list[str]:
    score: dict[str, float] = defaultdict(float)
    path = [start]
    while len(path) < 80:
        options = neighbours[path[-1]]
        for node in options:
            score[node] += 1
        path += random.choices(options, [1 / score[node] for node in options])
    return path


graph: dict[str, list[str]] = defaultdict(list)
for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
    source, target = line.split("\t")
    graph[source].append(target)
    graph[target].append(source)
random.seed(1)
with timed():
    for first in random.choices(list(graph), k=SAMPLE):
        walk(graph, first)
report["seconds"] *= 10 * len(graph) / SAMPLE
print_report()
