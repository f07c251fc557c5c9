"""Plays Kibitz through AT-SPI alone. It is run by the system's Python, in a D-Bus session.

Its arguments are the game, and then the command that starts Kibitz. It prints all that it heard.
"""

import re
import subprocess
import sys
import time

import pyatspi
from gi.repository import Gio, GLib

RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]
FOCUSED, DESCRIBED = "object:state-changed:focused", "object:property-change:accessible-description"
heard = []


def listen(event):
    """As Orca does, to the description of the focus."""
    if event.type == DESCRIBED:
        heard.append(event.any_data)
    elif event.detail1:
        heard.append(event.source.description)


def until(find):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := find():
                return found
        except (GLib.Error, AttributeError, IndexError, TypeError):
            pass  # A node went while it was being read.
        time.sleep(0.01)
    sys.exit(f"Gave up, having heard: {heard}")


def child(parent, name):
    return next((each for each in parent if each.name.startswith(name)), None)


def click(node, answer):
    """Waits to hear the answer."""
    start = len(heard)
    node.queryAction().doAction(0)
    until(lambda: answer in " ".join(heard[start:]))


def klondike(window):
    table = until(lambda: child(window, "Klondike"))
    piles = {pile.name: pile for pile in table}
    columns = [piles[f"column {n}"] for n in range(1, 8)]

    def on_top(name):
        tops = (pile[pile.childCount - 1] for pile in columns)
        return next((top for top in tops if name in top.name), None)

    while "empty" not in until(lambda: piles["the stock"][0].name):
        click(piles["the stock"], "to the waste")
    for rank in RANKS[:7]:
        for suit in SUITS:
            if "as good as won" not in " ".join(heard):
                name = f"{rank} of {suit}"
                click(until(lambda name=name: on_top(name)), f"The {name} can go to")
                home = re.findall(r"foundation \d", " ".join(heard))[-1]
                click(piles[home], f"{name} to {home}")
    click(until(lambda: child(window, "Finish")), "You have won!")


def whist(window):
    table = until(lambda: child(window, "Elimination Whist"))

    def playable(count):
        hand = child(table, "Your hand")
        if "Your " in table[0].name and hand.childCount == count:
            cards = [card for card in hand if card.getState().contains(pyatspi.STATE_FOCUSABLE)]
            # The focus may linger on a card that cannot be played.
            others = [card for card in cards if not card.getState().contains(pyatspi.STATE_FOCUSED)]
            return (others or cards)[0]
        return None

    for count in range(7, 0, -1):
        card = until(lambda count=count: playable(count))
        start = len(heard)
        click(card, f"played: {card.name}")
        until(lambda start=start: " the trick." in " ".join(heard[start:]))


def main(game, *command):
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    for name in ("IsEnabled", "ScreenReaderEnabled"):
        setting = GLib.Variant("(ssv)", ("org.a11y.Status", name, GLib.Variant("b", True)))
        method = "org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties", "Set"
        bus.call_sync(*method, setting, None, Gio.DBusCallFlags.NONE, -1)
    pyatspi.Registry.registerEventListener(listen, FOCUSED, DESCRIBED)
    with subprocess.Popen(command) as program:
        try:
            window = until(lambda: pyatspi.Registry.getDesktop(0)[0][0])
            {"klondike": klondike, "whist": whist}[game](window)
        finally:
            program.kill()
    print("\n".join(heard))


main(*sys.argv[1:])
