#!/usr/bin/env python3
"""Times textwalk beside its peers, one after the other, on the same threads.

Each row gives seconds, peak memory and quality for both. A peer's seconds are those of its work,
without starting Python and mostly without loading the input. The ratio sets them against our C
call where the row has one, and otherwise against our whole process. The ratio of the two whole
processes follows in brackets.
Rows are saved after each case, and a later run adds to them.
"""

import argparse
import fnmatch
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.bench import Bench, RunError
from benchmarks.cases import CASES, HEADLINE
from benchmarks.table import Row, Table

TOP = Path(__file__).resolve().parent.parent


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("cases", nargs="*", help="names or patterns such as '*-small'; by default the headlines")
    add("--list", action="store_true", help="show the cases and a guess at their length")
    add("--smoke", action="store_true", help="tiny inputs, to see that everything runs")
    add("--threads", type=int, default=os.cpu_count())
    add("--build", type=Path, default=TOP / "build", help="where textwalk was built")
    add("--corpora", type=Path, default=TOP / "corpora", help="where the public corpora are")
    add("--tools", type=Path, help="the folder with judge.py and peer_gensim.py")
    add("--pecanpy-python", default=sys.executable, help="a Python that has PecanPy")
    add("--grape-python", default=sys.executable, help="a Python that has ensmallen")
    add("-o", "--output", type=Path, default=TOP / "build" / "benchmark")
    arguments = parser.parse_args()
    for pattern in arguments.cases:
        if not fnmatch.filter(CASES, pattern):
            parser.error(f"no case matches {pattern}; see --list")
    if not arguments.list and not arguments.tools:
        parser.error("--tools is needed")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    patterns = arguments.cases or (["*"] if arguments.list else HEADLINE)
    names = dict.fromkeys(name for pattern in patterns for name in fnmatch.filter(CASES, pattern))
    if arguments.list:
        for name in names:
            print(f"{name:28} {CASES[name].minutes:5.1f} min  {CASES[name].target}")
        return 0
    bench = Bench(arguments)
    table = Table(bench.output)
    failures: list[str] = []

    @contextmanager
    def noting_failure(what: str) -> Iterator[None]:
        try:
            yield
        except RunError as error:
            print(f"{what} failed: {error}", file=sys.stderr)
            failures.append(what)

    for name in names:
        print(f"{name}:", file=sys.stderr)
        with noting_failure(name):
            match = CASES[name].plan(bench)
            ours = bench.measure(match.ours)
            api = bench.measure(match.api) if match.api else None
            row = Row(
                target=CASES[name].target, threads=bench.threads, ours=ours, api=api, peers=[]
            )
            for peer in match.peers:
                with noting_failure(f"{peer.label} in {name}"):
                    row["peers"].append(bench.measure(peer))
            table.add(name, row)
    print(table.markdown())
    if failures:
        print(f"Failed, and so not in the table: {', '.join(failures)}")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
