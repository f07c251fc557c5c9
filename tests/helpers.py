"""Small games with known results, and ways to damage a log."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from kibitz.core.audit.auditor import audit
from kibitz.core.control.controller import Controller
from kibitz.core.files import deals, exchange
from kibitz.core.log import schema
from kibitz.core.log.rows import Row
from kibitz.core.log.store import Log
from kibitz.core.plugins.registry import Registry

FIXTURES = Path(__file__).parent / "fixtures"

# Each column and the stock of this deal come off in rising order, so every card goes straight home.
_ORDER = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
EASY = {
    "tableau": [_ORDER[n * (n + 1) // 2 : (n + 1) * (n + 2) // 2][::-1] for n in range(7)],
    "stock": _ORDER[28:],
}
EASY_LINE = [f"{card}>f" for card in _ORDER[:28]]
EASY_LINE += [move for card in _ORDER[28:] for move in ("draw", f"{card}>f")]


def easy(controller, variant=0, **options):
    """Deals `EASY` with its suits in another order, and gives the table and its winning line."""
    game = controller.registry.game("klondike")
    controller.set_options(game, {"stock": "draw1-pass1", **options}, remember=False)
    suits = sorted("CDHS")
    order = "".join(suits.pop(variant // size % len(suits)) for size in (6, 2, 1, 1))
    swap = str.maketrans("CDHS", order)
    file = controller.log.path.with_name("easy.json")
    file.write_text(json.dumps(EASY).translate(swap))
    (deal,) = deals.read(game.rules(controller.profile.options(game)), file)
    return controller.deal(game, deal.cards), [move.translate(swap) for move in EASY_LINE]


def make(table, moves):
    for move in moves:
        table.move(move)
    return table


def whist(controller, number=5, moves=10**6, **options):
    """Every seat makes its first legal move, to the end or until the person has made so many."""
    game = controller.registry.game("whist")
    controller.set_options(game, options, remember=False)
    table = controller.deal(game, number)
    while (seat := table.play.turn) is not None and (seat or (moves := moves - 1) >= 0):
        rules = table.play.rules
        move = rules.moves(rules.view(table.play.step.state, seat))[0]
        (table.move_for_other if seat else table.move)(move)
    return table


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def tamper(path, change, *, rechain=False, keep_cache=False):
    """Lets `change` alter the rows, as dictionaries. `rechain` renumbers and rehashes them."""
    with closing(sqlite3.connect(path)) as db, db:
        db.row_factory = sqlite3.Row
        rows = [dict(row) for row in db.execute("SELECT * FROM events ORDER BY id")]
        rows = [row | {"data": json.loads(row["data"])} for row in rows]
        change(rows)
        db.execute("DROP TABLE events")
        for statement in schema.MIGRATIONS[0][1:]:
            db.execute(statement)
        digest, seqs = "", {}
        for number, row in enumerate(rows, 1):
            if not isinstance(row["data"], str):
                row["data"] = json.dumps(row["data"], separators=(",", ":"))
            if rechain:
                seqs[row["stream"]] = seqs.get(row["stream"], 0) + 1
                row.update(id=number, seq=seqs[row["stream"]])
                row["hash"] = digest = Row(**row).hash_after(digest)
            db.execute("INSERT INTO events VALUES (?,?,?,?,?,?,?)", list(row.values()))
        if not keep_cache:
            db.execute("DROP TABLE IF EXISTS cache_house")


def imported(controller, checked):
    """Gives the game's id in the log, and whether it is new there."""
    return exchange.Importer(controller.bus, controller.history).add(checked)


def audited(path, game_id=None, registry=None, **arguments):
    with closing(Log(path)) as log:
        return audit(log, registry or Registry(), game_id, **arguments)


def assert_agree(path):
    """The view `games` must list what `kibitz log` does."""
    columns = "game_id, at, game, player, status, score, moves, ms, hints, scoring, solved"
    viewed = sql(path, f"SELECT {columns} FROM games")
    with closing(Controller(path)) as reader:
        history = reader.history
        names = history.game_names(g.game for g in history.games())
        listed = []
        for g in history.games():
            result = g.status, history.score(g), g.moves, g.ms, g.hints
            result += history.scored_by(g), g.solved
            listed.append((g.id, g.at, names[g.game], history.name(g), *result))
    assert sorted(viewed) == sorted(listed)
    standing = "SELECT count(*) FROM moves WHERE game_id = games.game_id AND NOT undone"
    assert sql(path, f"SELECT game_id FROM games WHERE moves != ({standing})") == []
    return listed


def zero_page(path, stream, seq):
    """Zeroes the page that holds this event."""
    ((digest,),) = sql(path, "SELECT hash FROM events WHERE (stream, seq) = (?, ?)", stream, seq)
    raw = bytearray(path.read_bytes())
    start = raw.rindex(digest.encode()) // 4096 * 4096
    raw[start : start + 4096] = bytes(4096)
    path.write_bytes(raw)
