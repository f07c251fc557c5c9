"""A small solitaire, with a fault wherever a test puts one."""

LOOP = "while True: pass"
"""The time limit can interrupt this."""
SEIZE = "sum(__import__('itertools').repeat(0))"
"""This never comes back to the interpreter."""

_GAME = """
from kibitz.core import patience as kit
from kibitz.core.game import Solver, Verdict

class Mine(kit.Patience):
    def __init__(self, options):
        {making}
        super().__init__(kit.stock((0, 0), (1, 0)), kit.foundations(kit.grid((3, 0), 4)))

    def settle(self, board):
        if board.cards("waste"):
            {moving}
        return board

    def moves(self, view):
        if view.cards("waste"):
            {listing}
        return super().moves(view)

class Coach(kit.Coach):
    def advise(self, view, rng):
        {hinting}
        return super().advise(view, rng)

    def stuck(self, view, effort):
        return not self.rules.moves(view)

def solve(rules, state, options, time_is_up):
    {solving}
    return Verdict("unknown")

@kit.hookimpl
def kibitz_games():
    {loading}
    return [kit.solitaire("{name}", "Mine", Mine, coach=Coach, solver=Solver("{name}", solve))]
"""


def write(folder, name="mine", **faults):
    places = ("making", "moving", "listing", "hinting", "solving", "loading")
    folder.mkdir(parents=True, exist_ok=True)
    text = _GAME.format(name=name, **(dict.fromkeys(places, "pass") | faults))
    (folder / f"{name}.py").write_text(text)
