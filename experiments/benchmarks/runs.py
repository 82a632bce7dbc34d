"""The commands that cases are made of: ours, the C API's and the peers'."""

import sys
import zlib
from pathlib import Path

from benchmarks.bench import Bench, Run, Word

EXPERIMENTS = Path(__file__).resolve().parent.parent
PEERS = EXPERIMENTS / "peers"


def stem(*parts: Word) -> str:
    return "-".join(str(part).replace("--", "").replace(" ", "-") for part in parts if part)


def own_judge(bench: Bench, vectors: Path, corpus: str, ratio: float) -> list[Word]:
    options: list[Word] = ["--ratios", ratio, "--repeats", 1, "--json"]
    return [bench.program, "classify", vectors, "--labels", bench.corpus(corpus), *options]


def judge(bench: Bench, vectors: Path, corpus: str) -> list[Word]:
    """Scores by scikit-learn, at the ratio of the published figures where there are any."""
    folder = bench.corpus(corpus)
    if corpus in ("large", "million"):
        # Too many nodes for the judge to be quick.
        return own_judge(bench, vectors, corpus, 0.02)
    ratio = 0.5 if corpus == "blogcatalog" else 0.3
    return [sys.executable, bench.tools / "judge.py", "classify", vectors, folder, "--ratio", ratio]


def textwalk(bench: Bench, *arguments: Word) -> Run:
    return Run("textwalk", [bench.program, *arguments, "--threads", bench.threads])


def api(bench: Bench, task: str, *arguments: Word) -> Run:
    command: list[Word] = [
        bench.build / "experiments" / "api_time",
        task,
        bench.threads,
        *arguments,
    ]
    return Run("C API", command, times_itself=True)


def train(
    bench: Bench, corpus: str, options: str, label: str = "textwalk", threads: int = 0
) -> Run:
    out = bench.work / f"{stem(corpus, options, threads)}.npy"
    command: list[Word] = [
        bench.program,
        "train",
        bench.corpus(corpus),
        *options.split(),
        "-o",
        out,
    ]
    return Run(label, [*command, "--threads", threads or bench.threads], judge(bench, out, corpus))


def gensim(bench: Bench, corpus: str, arguments: str) -> Run:
    out = bench.work / f"{stem('gensim', corpus, arguments)}.npy"
    method, *options = arguments.split()
    command: list[Word] = [
        sys.executable,
        bench.tools / "peer_gensim.py",
        method,
        bench.corpus(corpus),
        out,
    ]
    return Run(
        f"gensim {method}",
        [*command, *options, "--threads", bench.threads],
        judge(bench, out, corpus),
        times_itself=True,
    )


def script(label: str, name: str, *arguments: Word, python: str = sys.executable) -> Run:
    return Run(label, [python, PEERS / name, *arguments], times_itself=True)


def scored(run: Run, scorer: list[Word]) -> Run:
    return Run(run.label, run.command, scorer, run.times_itself)


def scipy_tadw(bench: Bench, corpus: str) -> Run:
    out = bench.work / f"scipy-{corpus}.npy"
    run = script("SciPy", "tadw_scipy.py", bench.corpus(corpus), out)
    return scored(run, judge(bench, out, corpus))


def pecanpy(bench: Bench, corpus: str, mode: str = "SparseOTF", walks_only: bool = False) -> Run:
    out = bench.work / f"{mode}-{corpus}.{'txt' if walks_only else 'npy'}"
    python, edges = bench.arguments.pecanpy_python, bare_edges(bench, corpus)
    run = script(f"PecanPy {mode}", "run_pecanpy.py", mode, edges, out, python=python)
    return run if walks_only else scored(run, judge(bench, out, corpus))


def grape(bench: Bench, corpus: str, task: str) -> Run:
    out = bench.work / f"grape-{task}-{corpus}.npy"
    python, edges = bench.arguments.grape_python, bare_edges(bench, corpus)
    run = script("GRAPE", "run_grape.py", task, edges, out, python=python)
    return run if task == "walks" else scored(run, judge(bench, out, corpus))


def bare_edges(bench: Bench, corpus: str) -> Path:
    """A generated corpus's edges without the header, which peers would take for an edge."""

    def make(path: Path) -> None:
        path.write_bytes((bench.corpus(corpus) / "edges.tsv").read_bytes().split(b"\n", 1)[1])

    return bench.file(f"{corpus}.edges", make)


def vectors_of(bench: Bench, corpus: str) -> Path:
    return bench.written(f"{corpus}.npy", "train", bench.corpus(corpus))


def held_out(bench: Bench, corpus: str) -> tuple[Path, Path]:
    """Nine tenths of the nodes, and the text and edges of the other tenth."""

    def make(folder: Path) -> None:
        whole = bench.written(f"{corpus}-whole", "import", bench.corpus(corpus))
        for name, id_columns in (("text.tsv", 1), ("edges.tsv", 2)):
            header, *rows = (whole / name).read_bytes().splitlines(keepends=True)
            parts = {"known": [header], "new": [header]}
            for row in rows:
                ids = row.rstrip().split(b"\t")[:id_columns]
                parts["new" if any(zlib.crc32(i) % 10 == 0 for i in ids) else "known"].append(row)
            for part, lines in parts.items():
                (folder / part).mkdir(parents=True, exist_ok=True)
                (folder / part / name).write_bytes(b"".join(lines))

    folder = bench.file(f"{corpus}-split", make)
    return folder / "known", folder / "new"
