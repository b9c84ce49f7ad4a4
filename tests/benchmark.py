"""Times `explainer explain` on folders of puzzles, one process at a time, beside z3 alone.

    python tests/benchmark.py corpus [--timeout 60]

For each puzzle: the whole process's seconds and peak memory, where the time went, and the seconds that z3 needs,
in a process of its own, to solve the same puzzle and prove the solution unique.

    python tests/benchmark.py corpus --beside ../released/.venv/bin/explainer

For each puzzle: `explain --json` by this checkout and by that command, one after the other, with the verdict, CPU
seconds, seconds on the clock and peak memory of each. Then the ratio of their CPU seconds in all.

    python tests/benchmark.py --scaling [KIND ...] [--clues 19]

For each kind of clue: the CPU seconds to read and explain a generated grid with N, 10 N and 100 N true clues, start-up
left out, and the ratio of each to the last.

    python tests/benchmark.py --edits corpus [--pause 0.3]

Sets each 9×9 puzzle in a workbench session, a statement or a given at a time, now and then with a slip that is undone.
For each: the seconds from an edit to knowing whether there are no solutions, one or several.
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from random import Random

# Each phase is the time inside these functions, less the time inside those of other phases that they call.
PHASES = {
    "parse": ["formats:read", "rules.catalogue:build"],
    "techniques": ["search.direct:DirectSearch.run"],
    "look-ahead": [
        *(f"search.lookahead:LookaheadSearch.{m}" for m in ("short", "spare", "long")),
        "search.bifurcate:Bifurcation.step",
    ],
    "z3": ["proof.prover:Prover.check", "proof.prover:Prover.require", "proof.prover:Prover.values"],
    "trim": ["plan.order:tidy", "plan.polishing:polished"],
    "check": ["plan.checking:check_inference"],
    "render": ["render.steps:tell", "render.markdown:to_markdown"],
}
COLUMNS = ["total", "start-up", *PHASES, "z3 alone"]
CHECKOUT = Path(__file__).resolve().parent.parent
QUICK, SMALL = 10, 500  # seconds and megabytes
SLIPS = 8  # one edit in this many is followed by a slip


def instrument(spent):
    inner = [0.0]

    def timed(phase, function):
        def run(*args, **kwargs):
            start = time.perf_counter()
            inner.append(0.0)
            try:
                return function(*args, **kwargs)
            finally:
                took = time.perf_counter() - start
                spent[phase] += took - inner.pop()
                inner[-1] += took

        return run

    for phase, targets in PHASES.items():
        for target in targets:
            module, name = target.split(":")
            owner = import_module(f"explainer.{module}")
            *classes, name = name.split(".")
            owner = getattr(owner, classes[0]) if classes else owner
            plain = getattr(owner, name)
            for holder in [owner, *(m for key, m in sys.modules.items() if key.startswith("explainer"))]:
                if vars(holder).get(name) is plain:
                    setattr(holder, name, timed(phase, plain))


def explain(path, timeout):
    spent = Counter()
    instrument(spent)
    from explainer.formats import read
    from explainer.render.guide import write
    from explainer.render.markdown import to_markdown

    start = time.process_time()
    guide = write(read(path), timeout=timeout)
    to_markdown(guide)
    return {"verdict": guide.verdict, "steps": len(guide.steps), "cpu": time.process_time() - start, **spent}


def baseline(path, timeout):
    from explainer.formats import read
    from explainer.model.deadline import Deadline, OutOfTime
    from explainer.proof.counting import Counter as Solutions
    from explainer.rules.catalogue import build

    try:
        return {"solutions": len(Solutions(build(read(path), Deadline(timeout))).solutions())}
    except OutOfTime:
        return {"solutions": None}


def spawned(command, folder=None):
    """Its output, its exit status, and what it used."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return (
        output,
        status,
        {"CPU": usage.ru_utime + usage.ru_stime, "clock": time.perf_counter() - start, "MB": megabytes},
    )


def child(job, path, timeout):
    """Its result, seconds and peak megabytes."""
    output, status, used = spawned([sys.executable, __file__, "--job", job, str(path), str(timeout)])
    if status:
        raise SystemExit(f"{path}: the {job} run failed")
    return json.loads(output), used["clock"], used["MB"]


def explained(command, path, timeout, folder=None):
    """What one whole process used, with its verdict; or "failed", if it wrote no guide."""
    output, _, used = spawned([*command, "explain", str(path.resolve()), "--json", "--timeout", str(timeout)], folder)
    try:
        return used | {"verdict": json.loads(output)["verdict"]}
    except (ValueError, KeyError):
        return used | {"verdict": "failed"}


def beside(paths, other, timeout):
    """The two take turns to go first, so that a change in the machine's load falls on both alike.

    Each has a run that is not timed, and so starts from compiled modules, as an installed program does.
    """
    runs = {
        "this": partial(explained, [sys.executable, "-m", "explainer"], folder=CHECKOUT),
        "other": partial(explained, shlex.split(other)),
    }
    rows = {name: [] for name in runs}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for run in runs.values():
        run(paths[0], timeout)

    def show(name, pair):
        each = (f"  {row.get('verdict', ''):12}{row['CPU']:8.2f}{row['clock']:8.2f}{row['MB']:6.0f}" for row in pair)
        print(f"{name[:30]:31}" + "".join(each), flush=True)

    print(f"{'':31}" + "".join(f"  {name:12}{'CPU':>8}{'clock':>8}{'MB':>6}" for name in runs))
    for number, path in enumerate(paths):
        for name in list(runs)[:: -1 if number % 2 else 1]:
            rows[name].append(runs[name](path, timeout))
        show(path.stem, [own[-1] for own in rows.values()])
    for name, pick in (("median", statistics.median), ("95th percentile", percentile), ("greatest", max)):
        show(name, [{key: pick([row[key] for row in own]) for key in ("CPU", "clock", "MB")} for own in rows.values()])
    totals = {name: sum(row["CPU"] for row in own) for name, own in rows.items()}
    for name, own in rows.items():
        done = [row for row in own if row["verdict"] not in ("undecided", "failed")]
        quick = sum(row["clock"] <= QUICK and row["MB"] < SMALL for row in done)
        print(f"{name}: {totals[name]:.1f} CPU seconds; {quick} of {len(own)} done within {QUICK} s and {SMALL} MB")
    print(f"this takes {totals['this'] / totals['other']:.2f} of the other's CPU time")


def percentile(values):
    """The 95th."""
    return sorted(values)[-(-95 * len(values) // 100) - 1]


def measure(path, timeout):
    row, seconds, megabytes = child("explain", path, timeout)
    row |= {"total": seconds, "MB": megabytes, "z3 alone": child("baseline", path, timeout)[1]}
    row["start-up"] = seconds - sum(row.setdefault(phase, 0.0) for phase in PHASES)
    return row


def line(name, verdict, row):
    times = "".join(f"{row[column]:11.2f}" for column in COLUMNS)
    return f"{name[:30]:31}{verdict:12}{row['steps']:6.0f}{row['MB']:6.0f}{times}"


def scaling(kinds, least, timeout):
    from crowds import KINDS, crowded

    counts = [least, 10 * least, 100 * least]
    print(f"{'':12}" + "".join(f"{f'{count} clues':>22}" for count in counts) + f"{'ratios':>14}{'MB':>6}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "crowd.puzzle")
        for kind in kinds or KINDS:
            rows = []
            for count in counts:
                path.write_text(crowded(kind, count), "utf-8")
                row, _, megabytes = child("explain", path, timeout)
                rows.append(row)
            times = "".join(f"{row['verdict']:>13}{row['cpu']:7.2f} s" for row in rows)
            ratios = "".join(f"{more['cpu'] / fewer['cpu']:7.1f}" for fewer, more in pairwise(rows))
            print(f"{kind:12}{times}{ratios}{megabytes:6.0f}", flush=True)


def drafts(puzzle):
    """The texts on the way to a puzzle. A slip is a random given. Those with an error are passed over."""
    from explainer.language.lines import blocks, split_lines
    from explainer.language.parser import parse
    from explainer.model.errors import PuzzleError
    from explainer.rules.catalogue import rules_of

    board, lines, random = puzzle.board, split_lines(puzzle.text), Random(0)
    starts = [block.head.line for block in blocks(puzzle.text)]
    whole = {a: "\n".join(lines[a - 1 : b - 1]) + "\n" for a, b in pairwise([*starts, len(lines) + 1])}
    clues = [clue.line for clue in puzzle.clues if clue.kind != "scells"]
    text = "".join(said for line, said in whole.items() if line not in {*clues, *(g.line for g in puzzle.givens)})
    labels = [label.replace("-", "empty") for label in board.contents.labels]
    edits = [whole[line] for line in clues] + [f"given {board.name(g.cell)} {labels[g.value]}\n" for g in puzzle.givens]
    for number, edit in enumerate(edits, 1):
        text += edit
        slip = f"given {board.name(random.choice(board.cells))} {random.choice(board.digits)}\n"
        for draft in [text] if number % SLIPS else [text, text + slip, text]:
            with suppress(PuzzleError):
                rules_of(parse(draft))
                yield draft


def editing(paths, pause, timeout):
    from explainer.apps.session import Session
    from explainer.formats import read

    def row(name, times):
        ranked = sorted(seconds for seconds, _ in times)
        figures = statistics.median(ranked), percentile(ranked), ranked[-1], times[-1][0]
        counts = Counter(count for _, count in times)
        found = "".join(f"{counts[count]:10}" for count in (2, 0, 1, None))
        print(f"{name[:30]:31}{len(times):6}{found}" + "".join(f"{figure:9.2f}" for figure in figures), flush=True)

    heads = "".join(f"{head:>10}" for head in ("multiple", "broken", "one", "undecided"))
    print(f"{'':31}{'edits':>6}{heads}" + "".join(f"{head:>9}" for head in ("median", "95%", "most", "last")))
    every = []
    with closing(Session("size 9", timeout=timeout)) as session:
        for path, puzzle in ((path, read(str(path))) for path in paths):
            times = []
            for text in drafts(puzzle) if puzzle.board.size == 9 else ():
                time.sleep(pause)
                start, state = time.perf_counter(), session.edit(text)
                while "count" not in state and "count" in state["working"]:
                    state = session.state(state["version"], timeout)
                times.append((time.perf_counter() - start, state.get("count")))
            if times:
                row(path.stem, times)
            every += times
    row("all", every)


def main():
    import argparse

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("places", nargs="*", type=Path, help="folders of puzzles, or puzzles")
    parser.add_argument(
        "--scaling", nargs="*", metavar="KIND", help="time more and more clues of these kinds, or of all"
    )
    parser.add_argument("--clues", type=int, default=19, metavar="N", help="the fewest clues in --scaling (19)")
    parser.add_argument("--beside", metavar="COMMAND", help="time this other `explainer` command too")
    parser.add_argument("--edits", action="store_true", help="time each edit as the puzzles are set in a session")
    parser.add_argument("--pause", type=float, default=0.3, help="seconds from one answer to the next edit (0.3)")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for one puzzle (60)")
    options = parser.parse_args()
    if options.scaling is not None:
        return scaling(options.scaling, options.clues, options.timeout)
    if not options.places:
        parser.error("name a folder of puzzles, or give --scaling")
    paths = [p for place in options.places for p in (sorted(place.iterdir()) if place.is_dir() else [place])]
    paths = [path for path in paths if path.suffix not in (".json", ".md", ".svg") and path.is_file()]
    if options.beside:
        return beside(paths, options.beside, options.timeout)
    if options.edits:
        return editing(paths, options.pause, options.timeout)
    print(f"{'':31}{'verdict':12}{'steps':>6}{'MB':>6}" + "".join(f"{column:>11}" for column in COLUMNS))
    rows = []
    for path in paths:
        rows.append(measure(path, options.timeout))
        print(line(path.stem, rows[-1]["verdict"], rows[-1]), flush=True)
    ranked = {column: sorted(row[column] for row in rows) for column in ["steps", "MB", *COLUMNS]}
    print(line("median", "", {column: statistics.median(values) for column, values in ranked.items()}))
    print(line("95th percentile", "", {c: percentile(values) for c, values in ranked.items()}))
    print(line("greatest", "", {column: values[-1] for column, values in ranked.items()}))
    print(", ".join(f"{count} {verdict}" for verdict, count in Counter(row["verdict"] for row in rows).most_common()))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--job"]:
        print(json.dumps({"explain": explain, "baseline": baseline}[sys.argv[2]](sys.argv[3], float(sys.argv[4]))))
    else:
        main()
