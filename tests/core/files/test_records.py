"""The text record: export and import."""

import io
import random
import re
from contextlib import closing

import pytest

from kibitz.core.control.controller import Controller
from kibitz.core.errors import KibitzError
from kibitz.core.files import exchange, finding, record
from kibitz.core.files.decoding import read_text
from kibitz.core.files.record import Entry, Record
from kibitz.core.plugins.registry import Registry
from kibitz.plugins.klondike.rules import Klondike
from tests.helpers import FIXTURES, audited, easy, make, whist

EXPORT = read_text(FIXTURES / "log-1.0.txt")


@pytest.fixture
def friend(tmp_path):
    with closing(Controller(tmp_path / "friend.db")) as controller:
        yield controller


def bring(controller, text):
    importer = exchange.Importer(controller.bus, controller.history)
    return [importer.add(game) for game in exchange.check(controller.registry, text)]


def timed_win(controller, wait):
    controller.sign_in("Ann")
    table, line = easy(controller)
    for move in line:
        table.move(move)
        if move == "5H>f":
            table.undo()
            wait(3.007)
            table.redo()
        wait(0.5)
    return table


def test_a_best_time_arrives_with_its_times_and_undos_and_in_nobodys_figures(
    controller, friend, wait
):
    table = timed_win(friend, wait)
    text = exchange.export(friend.history, table.id)
    assert "(undo), (redo) +3.00" in " ".join(text.split())
    assert max(map(len, text.splitlines())) < 80
    controller.sign_in("Ann")
    assert bring(controller, text) == [(table.id, True)]
    theirs, ours = (c.log.stream(table.id)[1:] for c in (friend, controller))
    assert [(e.kind, e.data) for e in ours] == [(e.kind, e.data) for e in theirs]
    assert controller.history.find(table.id).ms == pytest.approx(75 * 500 + 3007, abs=1)
    assert (
        controller.history.standings()
        == []
        == controller.history.best_times(table.game, table.play.opening.rules)
    )
    assert controller.history.latest("Ann") is None
    assert exchange.export(controller.history, table.id) == text


def test_importing_twice_or_into_the_log_of_origin_adds_nothing(controller, friend):
    table, line = easy(friend)
    early = exchange.export(friend.history, make(table, line[:4]).id)
    make(table, line[4:])
    friend.sign_in("Ann")
    late = exchange.export(friend.history, table.id)
    head = friend.log.head()
    assert bring(friend, early + late) == [(table.id, False)] * 2 and friend.log.head() == head

    (one, _), (two, _) = bring(controller, early + late)
    head = controller.log.head()
    assert one == table.id != two
    assert bring(controller, late + exchange.export(controller.history, two)) == [(two, False)] * 2
    assert controller.log.head() == head
    assert bring(friend, exchange.export(controller.history, two)) == [(table.id, False)]


def many(count, *, same_id):
    """Games of one deal, which differ in their id or else in the time of a move."""
    form = "Kibitz record 1\nId: {}\nGame: klondike\nPlayer: Ann\nDate: 2030-01-31\nDeal: 1\n"
    form += "Play: draw, draw +{}\nEnd\n"
    return "".join(
        form.format("a" * 8, n) if same_id else form.format(f"a{n:07}", 1) for n in range(count)
    )


@pytest.mark.parametrize("same_id", [False, True])
def test_many_records_of_one_deal_are_each_read_and_written_once(controller, monkeypatch, same_id):
    touched = []
    for name in ("stream", "append"):
        real = getattr(controller.log, name)
        monkeypatch.setattr(controller.log, name, lambda *a, f=real: touched.append(a[0]) or f(*a))
    first = bring(controller, many(40, same_id=same_id))
    assert [added for _, added in first] == [True] * 40 and len(set(touched)) == len(touched) == 40
    touched.clear()
    assert bring(controller, many(40, same_id=same_id)) == [(i, False) for i, _ in first]
    assert len(touched) == 40
    assert bring(controller, many(41, same_id=same_id))[-1][1]
    assert len(controller.history.games()) == 41


def test_records_with_the_same_options_share_their_rules(controller, monkeypatch):
    controller.registry.game("klondike")
    made, real = [], Klondike.__init__
    monkeypatch.setattr(Klondike, "__init__", lambda *given: made.append(1) or real(*given))
    exchange.check(controller.registry, many(1, same_id=False))
    for_one = len(made)
    made.clear()
    exchange.check(controller.registry, many(20, same_id=False))
    assert len(made) == for_one > 0


def test_two_programs_that_import_the_same_records_by_turns_add_each_once(controller):
    games = exchange.check(controller.registry, many(6, same_id=True))
    with closing(Controller(controller.log.path)) as other:
        importers = [exchange.Importer(c.bus, c.history) for c in (controller, other)]
        for game in games:
            (one, added), (two, again) = (importer.add(game) for importer in importers)
            assert (one, added, again) == (two, True, False)
            importers.reverse()


def test_an_imported_guests_game_does_not_pass_to_the_first_player(controller, friend):
    ((game_id, _),) = bring(controller, exchange.export(friend.history, make(*easy(friend)).id))
    controller.sign_in("Ann")
    assert controller.history.name(controller.history.find(game_id)) == "Guest"


def test_playing_on_from_an_import_or_its_deal_sets_no_time(controller, friend):
    table, line = easy(friend)
    ((game_id, _),) = bring(controller, exchange.export(friend.history, make(table, line[:9]).id))
    assert make(controller.resume(game_id), line[9:]).play.status == "won"
    assert controller.history.standings() == []
    assert make(*easy(controller)).play.flags == {"repeated"}
    assert audited(controller.log.path).problems == []


def test_a_series_travels_without_its_opponents_and_with_any_name(controller, friend):
    name = 'x, "y"; z=1 +2) é'
    friend.sign_in("=1+1 李")
    text = exchange.export(friend.history, whist(friend, name=name).id)
    text = re.sub(r"across=\w+", "across=stranger", text)
    ((game_id, _),) = bring(controller, text)
    last = controller.past(game_id).last
    assert (last.options["name"], last.opening.player) == (name, "=1+1 李")
    assert last.step.state == friend.table.play.step.state
    assert controller.past(game_id).presenter.scene(last).prompt


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("QH>t2", "KH>t2", "Entry 10 .* 'KH>t2' is illegal"),
        ("Flags: cheated, forked", "Flags: forked", "gives Flags as forked"),
        ("Result: playing", "Result: won", "gives Result as won"),
        ("Time: 0:", "Time: 1:", "gives Time"),
        ("Score: points=2", "Score: points=3", "gives Score"),
        ("Deal: 1\n", "Deal: 2\n", "not those of deal 2"),
        ("JD 2D", "JD JD", "too many of JD and lacks 2D"),
        ("Version: 1", "Version: 7", "Version 7"),
        ("Game: whist", "Game: bridge", "No game called 'bridge'"),
        ("stock=draw3-pass3", "stock=draw9", "must be one of"),
        ("(undo)", "(won)", "not won"),
        ("(undo)", "(set stock=draw1-pass1)", "cannot change"),
        ("undo=multiple", "undo=off", "Undo is turned off"),
        (", (won)", "", r"lacks the last entry, \(won\)"),
        ("Player: Bob", 'Player: "\\u001b[2J"', "control characters"),
        ("End\n", "", "cut short"),
        ("record 1", "record 3", "Upgrade"),
        ("Play: ", "Play: " + "draw, " * 100_001, "limit of 100,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_record_that_is_not_true_is_refused_with_the_cause(old, new, why):
    text = re.sub(r",\n +", ", ", EXPORT)
    assert old in text
    with pytest.raises(KibitzError, match=why):
        exchange.check(Registry(), text.replace(old, new, 1))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.lower().encode(),
        lambda text: text.upper().encode(),
        lambda text: re.sub(r"\bT(?=[CDHS]\b)", "10", text).encode(),
        lambda text: ("Look at this:\n" + text.replace("\n", "  \n> \t") + "Yours, Z.").encode(),
    ],
)
def test_records_as_people_save_them_are_the_same_games(controller, save):
    ids = [game_id for game_id, _ in bring(controller, EXPORT)]
    assert bring(controller, read_text(io.BytesIO(save(EXPORT)))) == [(i, False) for i in ids]


def test_any_move_of_any_plugin_survives_the_record():
    moves = ["end", "a, b", "(undo)", "&x", "Play: x", "a +1", '"', "a  b", " a", "\x1b\n", "é\\"]
    entries = [Entry(move, ms) for move in moves for ms in (0, 10, 61_001)]
    for entry in entries:
        for sample in ([entry], [Entry("x" * 80), entry], entries):
            assert next(finding.records(record.write(Record({}, sample)))).entries == sample


def test_a_mangled_record_is_refused_or_else_audits_clean(controller):
    rng, outcomes = random.Random(7), []
    records = re.findall(r"(?s)Kibitz record.*?\nEnd\n", EXPORT)
    junk = [*'",;:=()&+>\\\n\x00\x1b', "9" * 5000, "٣", "²", "\\ud800", "(undo), ", "(set =), ", ""]
    for _ in range(300):
        text = rng.choice([*records[:2] * 4, *records])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(junk) + text[at + rng.choice([0, 1, 1, 9]) :]
        try:
            outcomes.append(bool(bring(controller, text)))
        except KibitzError as error:
            assert "failed with" not in str(error) and len(str(error)) < 1000
            outcomes.append(False)
    assert 0 < sum(outcomes) < 100
    assert audited(controller.log.path).problems == []


def test_the_record_in_the_manual_imports_and_exports_as_it_stands(controller):
    manual = read_text(FIXTURES.parents[1] / "docs" / "records.md")
    ((game_id, _),) = bring(controller, manual)
    assert exchange.export(controller.history, game_id) in manual
