"""The declarations stay short, and nearly all are data."""

import ast
from pathlib import Path
from statistics import median

from kibitz.plugins import solitaires
from tests.core.patience.boards import MORE, TWELVE, Solo

FOLDER = Path(solitaires.__file__).parent


def declarations():
    """Each game's call, and the constants and functions of its module by name."""
    for path in FOLDER.glob("*.py"):
        body = ast.parse(path.read_text(encoding="utf-8")).body
        named = {ast.unparse(n.targets[0]): n for n in body if isinstance(n, ast.Assign)}
        named |= {n.name: n for n in body if isinstance(n, ast.FunctionDef | ast.ClassDef)}
        calls = {name: node for name, node in named.items() if is_game(node)}
        yield calls, {name: node for name, node in named.items() if name not in calls}


def is_game(node):
    makers = ("kit.declare(", "kit.variant(", "kit.solitaire(")
    return isinstance(node, ast.Assign) and ast.unparse(node.value).startswith(makers)


def length(node):
    return node.end_lineno - node.lineno + 1


def needs(node, helpers):
    used = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)} & helpers.keys()
    others = {name: helper for name, helper in helpers.items() if name not in used}
    return used.union(*(needs(helpers[name], others) for name in used))


def lines_by_game():
    """A game's call without its words for people, and its share of what it uses of its module."""
    for calls, helpers in declarations():
        uses = {name: needs(call, helpers) for name, call in calls.items()}
        for name, call in calls.items():
            words = [k for k in call.value.keywords if k.arg in ("help", "summary")]
            users = {each: sum(each in used for used in uses.values()) for each in uses[name]}
            share = sum(length(helpers[each]) / count for each, count in users.items())
            yield length(call) - sum(map(length, words)) + share


def test_the_median_game_takes_at_most_twelve_lines():
    lines = list(lines_by_game())
    assert len(lines) == len(TWELVE + MORE)
    assert median(lines) <= 12


def is_all_data(name):
    rules = Solo(name).rules
    spec = rules._spec
    at_the_deal = [spec.deal.arrange, *(part.do for part in spec.forced)]
    has_function = any(type(part).__name__ == "function" for part in at_the_deal)
    return type(rules).__name__ == "Patience" and not spec.has_own_code and not has_function


def test_a_hundred_games_need_no_function_but_a_test_of_two_cards():
    assert sum(map(is_all_data, TWELVE + MORE)) >= 100
