"""Running one command under a stopwatch, and the inputs that commands share."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

Word = str | Path | float
Scores = dict[str, float]

THREAD_VARIABLES = ("OMP", "OPENBLAS", "NUMBA", "RAYON")
SCORE_NAMES = ("macro_f1", "micro_f1", "auc", "nmi", "map", "recall", "trustworthiness", "f1")

# Arguments of `textwalk generate`. docs/performance.md says which of them shaped a default.
GENERATED = {
    "small": "--nodes 2000 --edges 10000",
    "large": "--nodes 100000 --edges 1000000 --classes 10 --mixing 0.7",
    "hubs": "--nodes 20000 --edges 200000 --skew 1 --mixing 0.6",
    "long": "--nodes 2000 --edges 10000 --words 500 --topical 0.01",
    "dense": "--nodes 30000 --edges 1500000 --classes 10 --mixing 0.85 --words 0",
    "million": "--nodes 1000000 --edges 10000000 --classes 10 --mixing 0.7",
    "tiny": "--nodes 200 --edges 600 --classes 3",
}


class RunError(Exception):
    pass


@dataclass(frozen=True)
class Run:
    """A command. Any JSON that it prints may hold scores and the `seconds` of its own work."""

    label: str
    command: Sequence[Word]
    scorer: Sequence[Word] = ()  # a second command, not timed, that prints scores
    times_itself: bool = False


class Result(TypedDict):
    label: str
    command: str
    seconds: float
    process_seconds: float
    mebibytes: float
    scores: Scores


def numbers(printed: str) -> Scores:
    """The numbers in the JSON object, or in the first record, that a command printed."""
    value = json.loads(printed) if printed.lstrip().startswith(("{", "[")) else {}
    record = value[0] if isinstance(value, list) else value
    return {key: item for key, item in record.items() if isinstance(item, int | float)}


class Bench:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.threads: int = arguments.threads
        self.build: Path = arguments.build.resolve()
        self.program = self.build / "textwalk"
        self.corpora: Path = arguments.corpora.resolve()
        self.tools: Path = arguments.tools.resolve()
        self.output: Path = arguments.output.resolve() / ("smoke" if arguments.smoke else "")
        self.work: Path = self.output / "work"
        self.work.mkdir(parents=True, exist_ok=True)
        self.results: dict[str, Result] = {}
        self.made: set[Path] = set()
        self.call(["make", "-s", "-C", self.build, "all", "experiments/api_time"])

    def call(self, command: Sequence[Word]) -> str:
        settings = {f"{name}_NUM_THREADS": str(self.threads) for name in THREAD_VARIABLES}
        settings["PYTHONPATH"] = str(self.tools)
        words = [str(word) for word in command]
        done = subprocess.run(
            words, env=os.environ | settings, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            raise RunError(f"status {done.returncode}: {' '.join(words)}\n{done.stderr[-2000:]}")
        return done.stdout

    def measure(self, run: Run) -> Result:
        """A run that several cases share is made once."""
        command = " ".join(map(str, run.command))
        if command not in self.results:
            # GNU time, because a child of Python would count Python's own memory.
            peak = self.work / "peak"
            began = time.perf_counter()
            printed = self.call(["time", "--format=%M", f"--output={peak}", *run.command])
            elapsed = time.perf_counter() - began
            found = numbers(printed) | numbers(self.call(run.scorer) if run.scorer else "")
            result = self.results[command] = Result(
                label=run.label,
                command=command,
                seconds=found["seconds"] if run.times_itself else elapsed,
                process_seconds=elapsed,
                mebibytes=int(peak.read_text()) / 1024,
                scores={name: found[name] for name in SCORE_NAMES if name in found},
            )
            print(f"  {run.label}: {result['seconds']:.2f} s {result['scores']}", file=sys.stderr)
        return self.results[command] | {"label": run.label}

    def file(self, name: str, make: Callable[[Path], object]) -> Path:
        """An input that is made once in a run, before any stopwatch starts."""
        path = self.work / name
        if path not in self.made:
            make(path)
            self.made.add(path)
        return path

    def written(self, name: str, *arguments: Word) -> Path:
        return self.file(name, lambda path: self.call([self.program, *arguments, "-o", path]))

    def recipe(self, name: str) -> list[str]:
        return ["--seed", "78", *GENERATED["tiny" if self.arguments.smoke else name].split()]

    def corpus(self, name: str) -> Path:
        name = "tiny" if self.arguments.smoke else name
        if name in GENERATED:
            return self.written(name, "generate", *self.recipe(name))
        return self.corpora / name
