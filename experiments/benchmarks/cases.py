"""What is compared with what. The minutes are guesses for two cores, to plan a run by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import runs
from benchmarks.bench import Bench, Run, Word
from benchmarks.runs import api, gensim, grape, pecanpy, scored, script, textwalk, train


@dataclass(frozen=True)
class Match:
    ours: Run
    peers: Sequence[Run] = ()
    api: Run | None = None


@dataclass(frozen=True)
class Case:
    minutes: float
    target: str
    plan: Callable[[Bench], Match]


SKIPGRAM = "--walk-model skipgram --dimension 128"
NODE2VEC_WALKS = "--method node2vec -p 0.5 -q 2 --walks 10 --walk-length 80"
NODE2VEC = f"{NODE2VEC_WALKS} --dimension 128"
GENSIM_BEST = "concat --walks 10 --text-model dbow"


def against_gensim(corpus: str, ours: str, theirs: str, bench: Bench) -> Match:
    return Match(train(bench, corpus, ours), [gensim(bench, corpus, theirs)])


def comparison(bench: Bench) -> Match:
    """The paper's comparison on m10 alone, in an empty folder so that nothing is resumed."""
    folder = bench.work / "comparison"
    bench.call(["rm", "-rf", folder])
    folder.mkdir()
    (folder / "m10").symlink_to(bench.corpus("m10"))
    lines = (runs.EXPERIMENTS / "comparison.exp").read_text(encoding="utf-8").splitlines()
    kept = ["corpora = m10" if line.startswith("corpora") else line for line in lines]
    (folder / "m10.exp").write_text("\n".join(kept) + "\n", encoding="utf-8")
    ours = textwalk(
        bench, "experiment", folder / "m10.exp", "--corpora", folder, "-o", folder / "o"
    )
    return Match(ours, [gensim(bench, "m10", "concat")])


def threads(bench: Bench) -> Match:
    options = "--method fused --walks 20 --dimension 128"
    return Match(train(bench, "m10", options), [train(bench, "m10", options, "one thread", 1)])


def scale(options: str, bench: Bench) -> Match:
    tenth = train(bench, "large", options, "a tenth of the size")
    return Match(train(bench, "million", options), [tenth])


def node2vec(bench: Bench) -> Match:
    return Match(train(bench, "dense", NODE2VEC), [pecanpy(bench, "dense")])


def node2vec_others(bench: Bench) -> Match:
    peers = [pecanpy(bench, "dense", "PreComp"), grape(bench, "dense", "node2vec")]
    return Match(train(bench, "dense", NODE2VEC), peers)


def biased_walks(bench: Bench) -> Match:
    options = ["--method", "biasedwalk", "--walks", "10", "--walk-length", "80"]
    ours = textwalk(bench, "walks", bench.corpus("dense"), *options, "-o", bench.work / "walks.txt")
    peer = script("Python, on a sample", "biasedwalk_python.py", runs.bare_edges(bench, "dense"))
    return Match(ours, [peer])


def read(corpus: str, bench: Bench) -> Match:
    edges = runs.bare_edges(bench, corpus)
    peer = script("igraph", "run_igraph.py", edges)
    return Match(textwalk(bench, "info", edges), [peer], api(bench, "read", edges))


def convert(corpus: str, bench: Bench) -> Match:
    edges, out = runs.bare_edges(bench, corpus), bench.work / "imported"
    peer = script("igraph", "run_igraph.py", edges, bench.work / "imported.ncol")
    ours = textwalk(bench, "import", edges, "-o", out)
    return Match(ours, [peer], api(bench, "import", edges, out))


def generate(corpus: str, bench: Bench) -> Match:
    options, out = bench.recipe(corpus), bench.work / "generated"
    ours = textwalk(bench, "generate", *options, "-o", out)
    return Match(ours, api=api(bench, "generate", out, *options))


def walks(corpus: str, bench: Bench) -> Match:
    folder, out = bench.corpus(corpus), bench.work / "walks.txt"
    ours = textwalk(bench, "walks", folder, *NODE2VEC_WALKS.split(), "-o", out)
    peers = [pecanpy(bench, corpus, walks_only=True), grape(bench, corpus, "walks")]
    return Match(ours, peers, api(bench, "walks", folder, out, *NODE2VEC_WALKS.split()))


def export(corpus: str, bench: Bench) -> Match:
    vectors, folder = runs.vectors_of(bench, corpus), bench.corpus(corpus)
    return Match(textwalk(bench, "export", vectors, folder, "-o", bench.work / "exported.gexf"))


def links(corpus: str, bench: Bench) -> Match:
    folder = bench.corpus(corpus)
    return Match(textwalk(bench, "links", folder, "--json"), api=api(bench, "links", folder))


def evaluate(task: str, corpus: str, bench: Bench) -> Match:
    vectors, folder = runs.vectors_of(bench, corpus), bench.corpus(corpus)
    settings = {
        "classify": "--ratios 0.3 --repeats 3",
        "cluster": "--restarts 10",
        "reconstruct": "--sample 1000",
    }[task].split()
    labels: list[Word] = [folder] if task == "reconstruct" else ["--labels", folder]
    peer = "NumPy" if task == "reconstruct" else "scikit-learn"
    return Match(
        textwalk(bench, task, vectors, *labels, *settings, "--json"),
        [script(peer, "run_sklearn.py", task, vectors, folder)],
        api(bench, task, vectors, folder, *settings),
    )


def similar(corpus: str, bench: Bench) -> Match:
    vectors = runs.vectors_of(bench, corpus)
    peer = script("scikit-learn", "run_sklearn.py", "similar", vectors, bench.corpus(corpus))
    ours = textwalk(bench, "similar", vectors, "--all", "--top", 10)
    return Match(ours, [peer], api(bench, "similar", vectors))


def project(projection: str, vectors: Path, bench: Bench) -> Match:
    def mapped(task: str, make: Callable[[Path], Run]) -> Run:
        out = vectors.with_suffix(f".{task}.tsv")
        return scored(make(out), list(script("", "run_sklearn.py", "trust", vectors, out).command))

    options = ["--projection", projection]
    peers = {projection: "scikit-learn"} | (
        {"opentsne": "openTSNE"} if projection == "tsne" else {}
    )
    return Match(
        mapped(f"own-{projection}", partial(textwalk, bench, "plot", vectors, *options, "-o")),
        [
            mapped(task, partial(script, label, "run_sklearn.py", task, vectors))
            for task, label in peers.items()
        ],
        api(bench, "plot", vectors, *options),
    )


def plot(projection: str, corpus: str, bench: Bench) -> Match:
    return project(projection, runs.vectors_of(bench, corpus), bench)


def tsne(bench: Bench) -> Match:
    """On the vectors of m10's 10,310 titles."""
    titles = bench.corpus("m10") / ("text.tsv" if bench.arguments.smoke else "docs.txt")
    return project("tsne", bench.written("titles.npy", "train", "--text", titles), bench)


def extend(task: str, method: str, corpus: str, bench: Bench) -> Match:
    known, new = runs.held_out(bench, corpus)
    options = f"--method {method}" + (" --dimension 128" if task == "infer" else "")
    model = bench.written(f"{task}-{corpus}.tw", "train", known, *options.split())
    parts: list[Word] = ["--text", new / "text.tsv", "--edges", new / "edges.tsv"]
    out = bench.work / f"extended.{'npy' if task == 'infer' else 'tw'}"
    if task == "infer":
        peer = script("gensim", "infer_gensim.py", known, new / "text.tsv")
    else:
        peer = train(bench, corpus, options, "training again")
    ours = textwalk(bench, task, model, *parts, "-o", out)
    if task == "update":
        ours = scored(ours, runs.own_judge(bench, out, corpus, 0.3))
    return Match(ours, [peer], api(bench, task, model, new))


def keyphrases(task: str, bench: Bench) -> Match:
    known, unseen = (bench.corpus("inspec") / f"{part}.tsv" for part in ("train", "test"))
    if bench.arguments.smoke:
        known = unseen = runs.EXPERIMENTS.parent / "tests" / "keyphrase" / "english.tsv"
    if task in ("train", "graph"):
        return Match(textwalk(bench, "keyphrases", task, known, "-o", bench.work / f"words-{task}"))
    model = bench.written("phrases.model", "keyphrases", "train", known)
    return Match(textwalk(bench, "keyphrases", task, model, unseen, "--json"))


def method(name: str, corpus: str, bench: Bench) -> Match:
    """At a budget that lets the peers finish: 10 walks a node and 128 columns."""
    budget = "--walks 10 --dimension 128"
    plans: dict[str, tuple[str, Callable[[], list[Run]]]] = {
        "fused": (budget, lambda: [gensim(bench, corpus, "concat --walks 10 --dimension 256")]),
        "diffusion": ("", lambda: [gensim(bench, corpus, GENSIM_BEST)]),
        "doc2vec": ("--dimension 128", lambda: [gensim(bench, corpus, "doc2vec --dimension 128")]),
        "deepwalk": (
            f"--walks 10 {SKIPGRAM}",
            lambda: [gensim(bench, corpus, f"deepwalk --walks 10 {SKIPGRAM}")],
        ),
        "concat": (budget, lambda: [gensim(bench, corpus, f"concat {budget}")]),
        "tadw": ("", lambda: [runs.scipy_tadw(bench, corpus)]),
        "node2vec": (
            NODE2VEC.removeprefix("--method node2vec"),
            lambda: [pecanpy(bench, corpus), grape(bench, corpus, "node2vec")],
        ),
        "biasedwalk": (
            "--dimension 128",
            lambda: [gensim(bench, corpus, f"deepwalk --walks 10 --walk-length 80 {SKIPGRAM}")],
        ),
        "line": ("--dimension 128", lambda: [grape(bench, corpus, "line")]),
        "sdne": ("--dimension 128", lambda: []),
    }
    options, peers = plans[name]
    options = f"--method {name} {options}"
    through_api = api(bench, "train", bench.corpus(corpus), *options.split())
    return Match(train(bench, corpus, options), peers(), through_api)


HEADLINE = {
    "fused-m10": Case(
        4.5, "8x", partial(against_gensim, "m10", "--method fused", "concat --dimension 400")
    ),
    "deepwalk-blogcatalog": Case(
        3.5,
        "12x; micro-F1 within 0.005",
        partial(
            against_gensim,
            "blogcatalog",
            f"--method deepwalk --walks 80 --walk-length 40 --window 10 {SKIPGRAM}",
            f"deepwalk {SKIPGRAM}",
        ),
    ),
    "diffusion-m10": Case(0.7, "20x", partial(against_gensim, "m10", "", GENSIM_BEST)),
    "diffusion-dblp": Case(2.5, "20x", partial(against_gensim, "dblp", "", GENSIM_BEST)),
    "tadw-dblp": Case(
        1.5,
        "2x; under 1 GiB",
        lambda bench: Match(
            train(bench, "dblp", "--method tadw"), [runs.scipy_tadw(bench, "dblp")]
        ),
    ),
    "comparison-m10": Case(4.5, "1x", comparison),
    "update-dblp": Case(1.5, "3x", partial(extend, "update", "fused", "dblp")),
    "node2vec-dense": Case(4, "10x; under 400 MiB", node2vec),
    "biasedwalks-dense": Case(0.3, "100x", biased_walks),
    "read-million": Case(1, "2x", partial(read, "million")),
    "tsne-m10": Case(2.5, "2x; trustworthiness within 0.01", tsne),
    "classify-dblp": Case(0.3, "5x", partial(evaluate, "classify", "dblp")),
    "threads-m10": Case(0.5, "1.7x", threads),
    "scale-fused": Case(
        5, "0.072x; under 2 GiB", partial(scale, "--method fused --walks 10 --dimension 128")
    ),
    "scale-diffusion": Case(
        1.5, "0.072x; under 4 GiB", partial(scale, "--method diffusion --dimension 128")
    ),
}

CASES = HEADLINE | {"node2vec-dense-others": Case(10, "10x", node2vec_others)}
for task in ("train", "extract", "score", "graph"):
    CASES[f"keyphrases-{task}"] = Case(0.2, "", partial(keyphrases, task))

# Minutes on the small input; the others take a multiple.
METHODS = {"fused": 0.3, "diffusion": 0.2, "doc2vec": 0.2, "deepwalk": 0.2, "concat": 0.2}
METHODS |= {"tadw": 0.1, "node2vec": 0.7, "biasedwalk": 0.3, "line": 0.1, "sdne": 0.1}
COMMANDS: dict[str, tuple[float, Callable[[str, Bench], Match]]] = {
    "read": (0.01, read),
    "import": (0.01, convert),
    "generate": (0.01, generate),
    "walks": (0.3, walks),
    "export": (0.05, export),
    "links": (0.02, links),
    "classify": (0.04, partial(evaluate, "classify")),
    "cluster": (0.04, partial(evaluate, "cluster")),
    "reconstruct": (0.04, partial(evaluate, "reconstruct")),
    "similar": (0.05, similar),
    "pca": (0.1, partial(plot, "pca")),
    "tsne": (0.6, partial(plot, "tsne")),
    "infer": (0.06, partial(extend, "infer", "doc2vec")),
    "update": (0.1, partial(extend, "update", "fused")),
}
for corpus, multiple in {"small": 1, "hubs": 5, "long": 3, "large": 25}.items():
    for name, minutes in METHODS.items():
        CASES[f"{name}-{corpus}"] = Case(minutes * multiple, "2x", partial(method, name, corpus))
    for name, (minutes, plan) in COMMANDS.items():
        CASES[f"{name}-{corpus}"] = Case(minutes * multiple, "2x", partial(plan, corpus))
