"""How the log bears decades of play: `python benchmarks/log.py [--sizes 100000 1000000]`.

Each long log repeats 150 real games, a third of each kind, under fresh ids. Every figure is CPU
time, and is set beside the same work on a log of one game, measured by turns in the same run.
"""

import argparse
import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path
from random import Random

from msgspec.structs import astuple

from kibitz.frontends.imports import without_data_science

# As the program does, so that pandas counts in no figure.
with without_data_science():
    from kibitz.core.audit.auditor import audit
    from kibitz.core.control.controller import Controller
    from kibitz.core.log.database import writing
    from kibitz.core.log.names import new_id
    from kibitz.core.log.rows import Row
    from kibitz.core.log.store import Log
    from kibitz.core.plugins.registry import Registry

PLAYERS = ("Ann", "Bob", "Cyd")
START_UP = """
from kibitz.frontends.imports import without_data_science
with without_data_science():
    from kibitz.core.control.controller import Controller
controller = Controller()
table = controller.go_on()
controller.history.standing(controller.player, table.game.name)
table.presenter.scene(table.play)
controller.close()
"""
COMMANDS = {
    "start-up": ["-c", START_UP],
    "kibitz stats": ["-m", "kibitz.frontends.cli", "stats"],
    "kibitz log --limit 20": ["-m", "kibitz.frontends.cli", "log", "--limit", "20"],
}


def real_games(path: Path, count: int) -> list[list[tuple[str, str]]]:
    """Random legal play, with an undo now and then, at about two seconds a move."""
    rng, games = Random(1), []
    with closing(Controller(path)) as controller:
        for number in range(count):
            controller.sign_in(PLAYERS[number // 3 % 3])
            game = controller.registry.game(("klondike", "fourcorners", "whist")[number % 3])
            table = controller.deal(game, 40_000 + number)
            while (seat := table.play.turn) is not None and table.play.seq < 120:
                rules = table.play.rules
                if not (moves := rules.moves(rules.view(table.play.step.state, seat))):
                    break
                if rng.random() < 0.04 and table.can_undo:
                    table.undo()
                else:
                    (table.move_for_other if seat else table.move)(rng.choice(moves))
            table.leave()
            events = [row.public() for row in controller.log.stream(table.id)]
            first = next(e.seq for e in events if e.kind == "moved" and "seat" not in e.data)
            for event in events[1:]:
                event.data["ms"] = 2017 * max(0, event.seq - first)
            games.append([(e.kind, json.dumps(e.data, separators=(",", ":"))) for e in events])
    return games


def build(path: Path, games: list[list[tuple[str, str]]], events: int) -> None:
    """A log of at least this many events, whose last game is still on the table."""
    with closing(Controller(path)) as controller:
        for name in PLAYERS:
            controller.sign_in(name)
        (number, digest), source = controller.log.head(), cycle(games)
        with writing(controller.log.db):
            while number < events:
                stream, rows = new_id(), []
                for seq, (kind, data) in enumerate(next(source), 1):
                    number += 1
                    row = Row(number, stream, seq, kind, "2030-01-01T12:00:00Z", data)
                    rows.append((*astuple(row)[:-1], digest := row.hash_after(digest)))
                controller.log.db.conn.executemany(
                    "INSERT INTO events VALUES (?,?,?,?,?,?,?)", rows
                )
        start = time.process_time()
        controller.history.refresh()
        if events:
            print(f"cache, {events:>9,} events: rebuilt in {time.process_time() - start:.1f} s")
        controller.deal(controller.registry.game("klondike"), 1).move("draw")


def child_cpu(arguments: list[str], path: Path) -> tuple[float, str]:
    """CPU seconds where the system reports them finely enough, and else wall time."""
    before, start = _children(), time.perf_counter()
    environment = {**os.environ, "KIBITZ_DB": str(path)}
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())
    return _children() - before or time.perf_counter() - start, done.stdout.decode()


def _children() -> float:
    if sys.platform == "win32":
        return 0
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def one_move(logs: dict[str, Path]) -> dict[str, list[float]]:
    """A move, its commit, and the statistics that the window then shows."""
    controllers = {name: Controller(path) for name, path in logs.items()}
    times: dict[str, list[float]] = {name: [] for name in logs}
    for controller in controllers.values():
        controller.go_on()
    for _ in range(300):
        for name, controller in controllers.items():
            start = time.process_time()
            controller.table.move("draw")
            controller.history.standing(controller.player, "klondike")
            times[name].append(time.process_time() - start)
            controller.table.undo()
    for controller in controllers.values():
        controller.close()
    return times


def measure_audit(path: Path) -> None:
    """Runs in a process of its own, so that the peak of memory is the audit's."""
    log, digest = Log(path), ""
    start = time.process_time()
    for row in log.rows():
        digest = row.hash_after(digest)
    hashed = time.process_time()
    report = audit(log, Registry())
    spent = time.process_time() - hashed
    assert report.ok and report.head == digest and not report.unverifiable, report
    status = Path("/proc/self/status")
    peak = status.read_text().partition("VmHWM:")[2].split()[0] if status.exists() else "0"
    print(
        f"{report.events / spent:8,.0f} events/s; reading and hashing alone"
        f" {report.events / (hashed - start):,.0f}/s ({spent / (hashed - start):.1f}x);"
        f" peak memory {int(peak) // 1024 or '?'} MB"
    )


def measure_views(path: Path) -> str:
    """As another program reads them."""
    queries = {
        "100 games": "SELECT * FROM games LIMIT 100",
        "all games": "SELECT * FROM games",
        "one game's moves": "SELECT * FROM moves WHERE game_id = (SELECT min(stream) FROM events)",
    }
    figures = []
    with closing(sqlite3.connect(path)) as db:
        for name, query in queries.items():
            start = time.process_time()
            db.execute(query).fetchall()
            figures.append(f"{name} {1000 * (time.process_time() - start):.0f} ms")
    return ", ".join(figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--audit", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.audit:
        return measure_audit(arguments.audit)
    folder = Path(tempfile.mkdtemp(prefix="kibitz-log-"))
    os.environ["KIBITZ_HOME"] = str(folder)
    try:
        games = real_games(folder / "seed.db", 150)
        logs = {
            f"{size:,}" if size else "one game": folder / f"{size}.db"
            for size in [0, *arguments.sizes]
        }
        for path in logs.values():
            build(path, games, int(path.stem))
        for name, path in list(logs.items())[1:]:
            with closing(Log(path)) as log:
                (moves,) = log.db.execute(
                    "SELECT count(*) FROM events WHERE kind = 'moved'"
                ).fetchone()
            print(f"size, {name:>9} events: {path.stat().st_size / moves:.0f} bytes a move")
        results = {}
        for title, command in COMMANDS.items():
            results[title] = {name: [] for name in logs}
            for _ in range(arguments.rounds):
                for name, path in logs.items():
                    results[title][name].append(child_cpu(command, path)[0])
        results["one move"] = one_move(logs)
        for title, times in results.items():
            base, *others = map(statistics.median, times.values())
            ratios = [
                f"{t / base:.2f}x at {n}" for n, t in zip(list(logs)[1:], others, strict=True)
            ]
            print(
                f"{title:<22} {base * 1000:7.2f} ms with one game; {', '.join(ratios)}", flush=True
            )
        for name, path in list(logs.items())[1:]:
            figures = child_cpu([__file__, "--audit", str(path)], path)[1].strip()
            print(f"audit, {name:>9} events: {figures}", flush=True)
            print(f"views, {name:>9} events: {measure_views(path)}", flush=True)
    finally:
        shutil.rmtree(folder)
    return None


if __name__ == "__main__":
    main()
