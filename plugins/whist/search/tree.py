"""Single-observer information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

The tree covers the present hand, and random playouts go on from there to the end of the game.
"""

import math

import numpy as np

from kibitz.core.compiled import kernel, shared
from kibitz.plugins.whist.search import model
from kibitz.plugins.whist.search.knowledge import Knowledge
from kibitz.plugins.whist.search.model import FIELDS, SEATS, SIZE, TAKEN, TURN, Ints

ITERATIONS = 1000
EXPLORATION = 0.7

MOVE, MOVER, PARENT, CHILD, SIBLING, VISITS, AVAILABLE, WINS, COLUMNS = range(9)


@shared
def random_winner(at: Ints, seats: Ints) -> int:
    """Plays the game out at random. `seats` is scratch space."""
    for seat in range(4):
        seats[seat] = seat
    while True:
        while model.options(at):
            model.put(at, model.any_of(model.options(at)))
        left, most, level, namer = 0, 0, 0, 0
        for seat in range(at[SEATS]):
            taken = at[TAKEN + seat]
            if taken > most:
                most, level = taken, 0
            if taken and taken == most:
                level += 1
                namer = namer if model.below(level) else left
            if model.stays(at, seat):
                seats[left] = seats[seat]
                left += 1
        dealer = seats[0]
        if left == 1:
            return int(dealer)
        for seat in range(left):
            seats[seat] = seats[seat + 1] if seat + 1 < left else dealer
        model.deal(at, left, at[SIZE] - 1, model.next_dogs(at))
        at[TURN] = (namer or left) - 1


@kernel
def search(root: Ints, sizes: Ints, allowed: Ints, seed: int, tree: Ints, scratch: Ints) -> None:
    """Grows `tree`, whose rows are nodes. Row 0 is the root, and also stands for no node."""
    np.random.seed(seed)
    at, seats, nodes = scratch[0], scratch[1], 1
    for _ in range(len(tree) - 1):
        model.copy(root, at)
        model.redeal(at, sizes, allowed)
        node, untried = 0, 0
        while model.options(at) and not untried:
            untried, choice, top = model.options(at), 0, -1.0
            child = tree[node, CHILD]
            while child:
                if untried & tree[child, MOVE]:
                    untried &= ~tree[child, MOVE]
                    tree[child, AVAILABLE] += 1
                    visits = tree[child, VISITS]
                    bonus = EXPLORATION * math.sqrt(math.log(tree[child, AVAILABLE]) / visits)
                    if tree[child, WINS] / visits + bonus > top:
                        choice, top = child, tree[child, WINS] / visits + bonus
                child = tree[child, SIBLING]
            if untried:
                choice, nodes = nodes, nodes + 1
                tree[choice, MOVE], tree[choice, MOVER] = model.any_of(untried), at[TURN]
                tree[choice, PARENT], tree[choice, AVAILABLE] = node, 1
                tree[choice, SIBLING], tree[node, CHILD] = tree[node, CHILD], choice
            node = choice
            model.put(at, tree[node, MOVE])
        winner = random_winner(at, seats)
        while node:
            tree[node, VISITS] += 1
            tree[node, WINS] += tree[node, MOVER] == winner
            node = tree[node, PARENT]


def most_visited(known: Knowledge, seed: int) -> int:
    tree = np.zeros((ITERATIONS + 1, COLUMNS), np.int64)
    scratch = np.zeros((2, FIELDS), np.int64)
    search(known.position, known.sizes, known.allowed, seed, tree, scratch)
    moves = tree[1:][tree[1:, PARENT] == 0]
    return int(moves[moves[:, VISITS].argmax(), MOVE])
