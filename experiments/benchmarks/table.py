"""The results, kept as results.json and results.md."""

import json
from pathlib import Path
from typing import TypedDict

from benchmarks.bench import Result

COLUMNS = "Case|Ours s|C API s|MiB|Quality|Against|Its s|Its MiB|Its quality|Ratio|Target"


class Row(TypedDict):
    target: str
    threads: int
    ours: Result
    api: Result | None
    peers: list[Result]


def cells(result: Result) -> list[str]:
    scores = ", ".join(f"{name} {value:.3f}" for name, value in result["scores"].items())
    return [f"{result['seconds']:.2f}", f"{result['mebibytes']:.0f}", scores]


def times(ratio: float) -> str:
    return f"{ratio:.{1 if ratio >= 2 else 2 if ratio >= 0.2 else 3}f}x"


def peer_cells(row: Row, peer: Result) -> list[str]:
    process_ratio = times(peer["process_seconds"] / row["ours"]["seconds"])
    if peer["seconds"] == peer["process_seconds"]:
        return [peer["label"], *cells(peer), process_ratio]
    ratio = times(peer["seconds"] / (row["api"] or row["ours"])["seconds"])
    scaled_up = peer["seconds"] > peer["process_seconds"]
    return [peer["label"], *cells(peer), ratio if scaled_up else f"{ratio} ({process_ratio})"]


class Table:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "results.json"
        self.rows: dict[str, Row] = json.loads(self.path.read_text()) if self.path.exists() else {}

    def add(self, name: str, row: Row) -> None:
        self.rows[name] = row
        self.path.write_text(json.dumps(self.rows, indent=1) + "\n")
        self.path.with_suffix(".md").write_text(self.markdown())

    def markdown(self) -> str:
        """A line for each peer, the fastest first."""
        heads = COLUMNS.split("|")
        lines = [heads, ["---"] * len(heads)]
        for name, row in self.rows.items():
            seconds, *rest = cells(row["ours"])
            ours = [name, seconds, f"{row['api']['seconds']:.2f}" if row["api"] else "", *rest]
            peers = sorted(row["peers"], key=lambda peer: peer["seconds"])
            first, *others = [peer_cells(row, peer) for peer in peers] or [[""] * 5]
            lines.append([*ours, *first, row["target"] if peers else ""])
            lines += [[""] * len(ours) + [*other, ""] for other in others]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)
