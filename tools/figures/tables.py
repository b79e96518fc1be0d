"""Prints a section's tables from the reports of firn bench. Arguments: REPORTS SECTION [NUMBER...]"""

import json
import os
import statistics
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

Report = dict[str, Any]

DEAREST = 5
reports = Path(sys.argv[1])


def read(name: str) -> Report:
    return json.loads((reports / f"{name}.json").read_text("utf-8"))


def times(name: str) -> list[list[float]]:
    """Returns each run's seconds: by the clock, in user code and in the system."""
    lines = (reports / f"{name}.times").read_text().replace(",", ".").splitlines()
    return [[float(word) for word in line.split()] for line in lines]


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in [head, *rows]]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def block(name: str, *paragraphs: str) -> None:
    print(f"<!-- figures: {name} -->", "\n\n".join(paragraphs), "<!-- end -->", sep="\n")


def device(r: Report) -> str:
    return f"On {r['device']}, with {r['driver']}"


def host() -> str:
    info = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(":")[1].strip() for line in info if line.startswith("model name")), "a CPU")
    return f"{len(os.sched_getaffinity(0))} cores of {model}"


def mebibytes(count: int) -> str:
    return f"{count / 2**20:,.0f}"


def frame(r: Report) -> float:
    return r["frame_ms"]["p50"]


def raster(r: Report) -> float:
    return r["passes"]["raster"]["p50"]


def targets() -> None:
    walk, turn, large, hardware = map(read, ("village", "turn", "4k", "hardware"))
    cold, *warm = (run[0] for run in times("start"))
    block("targets", f"{device(walk)} and {host()}:", table(("Village", "Measured", "Target"), [
        ("Frame, p50", f"{frame(walk):.2f} ms", "2 ms"),
        ("The same at 3840×2160", f"{frame(large):.2f} ms, or {frame(large) / frame(walk):.2f} times", "4 times"),
        ("`stutter` on `walk` and `turn`", f"{walk['stutter']:.2f}, {turn['stutter']:.2f}", "1.25"),
        ("CPU time of a frame, p50", f"{walk['cpu_ms']['p50']:.2f} ms", "0.5 ms"),
        ("Go allocations in a frame, p50", f"{walk['allocations']['p50']:.0f}", "0"),
        ("`raster`, hardware over compute", f"{raster(hardware) / raster(walk):.1f} times", "5 times"),
        ("Peak device memory", f"{mebibytes(walk['vram_peak_bytes'])} MiB", "512 MiB"),
        ("The same at 3840×2160", f"{mebibytes(large['vram_peak_bytes'])} MiB", ""),
        ("Start to PNG, warm pipeline cache", f"{statistics.median(warm):.2f} s", "2 s"),
        ("The same with an empty cache", f"{cold:.2f} s", ""),
    ]))


def floors() -> None:
    walk = read("village")
    measured = walk["floors"]

    def row(p: Report) -> Sequence[str]:
        floor = (f"{p['floor_ms']:.3f}, by {p['bound']}", f"{p['ms'] / p['floor_ms']:.1f}") if p["bound"] else ("", "")
        return f"`{p['pass']}`", f"{p['ms']:.3f}", f"{p['bytes'] / 1e6:.1f}", f"{p['rays']:,}", *floor

    block(
        "floors",
        f"{device(walk)}, a copy moves {measured['copy_bytes_per_s'] / 1e9:,.0f} GB a second. It traces "
        f"{measured['shadow_rays_per_s'] / 1e6:,.0f} million shadow rays or {measured['cosine_rays_per_s'] / 1e6:,.0f} million cosine rays a second.",
        table(("Pass", "ms", "MB", "Rays", "Floor, ms", "Time over floor"), map(row, measured["passes"][:DEAREST])),
    )


def passes() -> None:
    titles = {"village": "Village", "forest": "With 546,000 props", "moonlit": "Village, moonlit", "alpine": "Alpine", "tyrol": "Tyrol"}
    runs = {title: read(name) for name, title in titles.items() if (reports / f"{name}.json").exists()}

    def row(label: str, cell: Callable[[Report], str]) -> Sequence[str]:
        return label, *map(cell, runs.values())

    def pass_row(name: str) -> Sequence[str]:
        return row(f"`{name}`", lambda r: f"{r['passes'][name]['p50']:.3f}" if name in r["passes"] else "")

    block("passes", device(runs["Village"]) + ":", table(("Pass", *runs), [
        *map(pass_row, dict.fromkeys(name for r in runs.values() for name in r["pass_order"])),
        row("**Frame, p50**", lambda r: f"**{frame(r):.2f}**"),
        row("Frame, p99", lambda r: f"{r['frame_ms']['p99']:.2f}"),
        row("CPU, p50", lambda r: f"{r['cpu_ms']['p50']:.2f}"),
        row("Peak device memory, MiB", lambda r: mebibytes(r["vram_peak_bytes"])),
    ]))


def rasterizers() -> None:
    def row(label: str, *names: str) -> Sequence[str]:
        return label, *(f"{raster(r):.2f}, {frame(r):.2f}" for r in map(read, names))

    block("rasterizers", device(read("village")) + ":", table(("`raster` pass, and the frame", "`--raster compute`", "`--raster hardware`"), [
        row("Village", "village", "hardware"),
        row("Village, moonlit, with four cascades", "moonlit", "moonlit-hardware"),
    ]))


def snow_table(both: Report) -> str:
    return table(("Path", "Full builds", "Vertices built", "p50", "p95", "p99", "CPU, p99", "Snow MiB"), [
        (
            path.capitalize(), f"{r['snow']['full_builds']:,}", f"{r['snow']['vertices_built']:,}",
            *(f"{r['snow_ms'][rank]:.3f}" for rank in ("p50", "p95", "p99")), f"{r['cpu_ms']['p99']:.1f}", mebibytes(r["snow"]["peak_bytes"]),
        )
        for path, r in both.items()
    ])


def snow() -> None:
    both = read("snow")
    block("snow", device(both["cached"]) + ":", snow_table(both))


def sequence(frames: int) -> None:
    seconds = times("sequence")[0][0]
    block("sequence", f"{device(read('village'))} and {host()}, {frames:,} frames take {seconds:.1f} s: {frames / seconds:.0f} a second.")


def software() -> None:
    r = read("software")
    dearest = sorted(r["passes"].items(), key=lambda item: -item[1]["p50"])[:DEAREST]
    block(
        "software",
        f"{device(r)} and {host()}, the median frame takes {frame(r):.0f} ms: {1000 / frame(r):.1f} a second.",
        table(("Pass", *(f"`{name}`" for name, _ in dearest)), [("ms", *(f"{timing['p50']:.1f}" for _, timing in dearest))]),
    )
    block("software-snow", "On lavapipe:", snow_table(read("software-snow")))


def load() -> None:
    scenes = ("The alpine terrain alone", "`village`", "`alpine`", "`village` with [forest.toml](../tools/scenes/forest.toml) appended")
    block("load", f"On {host()}:", table(("Scene", "By the clock", "CPU time"), [
        (scene, f"{wall:.2f} s", f"{user + system:.2f} s") for scene, (wall, user, system) in zip(scenes, times("load"))
    ]))


def parties() -> None:
    labels = {"arriving": "1,000 parties, 20 arriving", "abstract": "1,000 parties, none arriving", "empty": "No parties"}
    block("parties", device(read("empty")) + ", in ms:", table(("Scene", "`cpu_ms.p50`", "`cpu_ms.p99`", "`frame_ms.p50`"), [
        (label, f"{r['cpu_ms']['p50']:.2f}", f"{r['cpu_ms']['p99']:.2f}", f"{frame(r):.2f}") for label, r in zip(labels.values(), map(read, labels))
    ]))


def centres(s: Report) -> str:
    return f"{s['centres_ready']} of {s['centres']}"


def streaming() -> None:
    def moment(ms: float | None) -> str:
        return "never" if ms is None else f"{ms:.0f} ms"

    def start(label: str, name: str) -> Sequence[str]:
        s = read("stream-" + name)["streaming"]
        teleports = f"{s['teleport_max_ms']:.0f} ms, of {s['teleports']}" if s["teleports"] else ""
        busy = f"{s['start_worker_occupancy']:.2f} of {s['workers']}"
        return label, centres(s), moment(s["first_walkable_ms"]), moment(s["full_set_ms"]), busy, teleports

    def memory(label: str, name: str) -> Sequence[str]:
        s = read("stream-" + name)["streaming"]
        minutes = s.get("resident_bytes_by_minute", [s["resident_peak_bytes"]])
        return label, f"{mebibytes(s['resident_peak_bytes'])} MiB", f"{mebibytes(min(minutes))} to {mebibytes(max(minutes))} MiB", centres(s)

    head = ("Route", "Centres ready", "Walkable", "Full set", "Busy workers until then", "Slowest of the teleports")
    routes = [start(f"`{route}`", route) for route in ("run", "fly", "teleport")]
    block("streaming", f"On {host()}:", table(head, [*routes, start("`teleport`, through woods", "woods")]))
    block("streaming-memory", table(("Terrain", "Peak", "The most of each minute", "Centres ready"), [
        memory("32,768²", "large"), memory("10,240², a tenth of the area", "tenth"),
    ]))


def flight() -> None:
    r = read("flight")
    block("flight", f"{device(r)}, a frame takes {frame(r):.1f} ms, with a `stutter` of {r['stutter']:.2f} and {centres(r['streaming'])} centres ready.")


SECTIONS: Sequence[Callable[..., None]] = (targets, floors, passes, rasterizers, snow, sequence, software, load, parties, streaming, flight)
{section.__name__: section for section in SECTIONS}[sys.argv[2]](*map(int, sys.argv[3:]))
