"""`play`. Every argument is checked before the log is written to, or even made."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kibitz.core.ai import compiler
from kibitz.core.errors import KibitzError
from kibitz.core.history import players
from kibitz.core.log.events import Flag
from kibitz.core.options import Options, Scope
from kibitz.core.play import preferences, shuffle
from kibitz.core.plugins import quarantine
from kibitz.core.plugins.blame import blame
from kibitz.core.plugins.registry import Registry
from kibitz.frontends.cli import common
from kibitz.frontends.cli.output import warn

if TYPE_CHECKING:
    from kibitz.core.cards import Cards
    from kibitz.core.control.controller import Controller
    from kibitz.core.game import Game

    Prepare = Callable[[Controller], object]

_TRIES, _SECONDS = 30, 1.0


@click.command()
@click.argument("name", metavar="[GAME]", required=False, shell_complete=common.game_names)
@common.deal_option
@common.deal_file_option
@click.option("--resume", metavar="ID", help="Go on with a game from `kibitz log`.")
@click.option("--load", metavar="NAME", help="Go on from a save.")
@click.option("--player", metavar="NAME", help="Sign in, as a new player if need be.")
@common.rules_option
@click.option("--text", is_flag=True, help="Play in the terminal, a move to a line.")
@click.option("--json", "as_json", is_flag=True, help="As --text, with JSON for each line read.")
def play(
    name: str | None,
    number: str | None,
    deal_file: Path | None,
    resume: str | None,
    load: str | None,
    player: str | None,
    pairs: tuple[str, ...],
    text: bool,
    as_json: bool,
) -> None:
    """Start a game, or go on with one."""
    sources = {"--deal": number, "--deal-file": deal_file, "--resume": resume, "--load": load}
    if len(given := [flag for flag, value in sources.items() if value is not None]) > 1:
        raise KibitzError(f"Give {given[0]} or {given[1]}, not both.")
    player = None if player is None else players.clean(player)
    path, text = common.database(), text or as_json
    registry = common.registry() if text else _window_registry(name)

    def open_controller(*, create: bool = True) -> Controller:
        from kibitz.core.control.controller import Controller

        return Controller(path, registry, create=create)

    if resume is not None or load is not None:
        with closing(open_controller(create=False)) as controller:
            prepare = _go_on(controller, name, resume, load, player, pairs)
    elif name is None:
        known = ", ".join(game.name for game in registry.games())
        raise KibitzError(f"Name a game ({known}), or give --resume or --load.")
    else:
        game = registry.game(name)
        values = preferences.parse(game, pairs)
        deal: int | Cards | None = None if number is None else shuffle.deal_number(number)
        if deal_file:
            with closing(open_controller(create=False)) as controller:
                deal = _from_file(controller, game, values, player, deal_file)
        prepare = _new(registry, game, values, player, deal, patient=text)

    if not text:
        from kibitz.frontends import desktop

        desktop.launch(path, registry, prepare)
        return
    from kibitz.frontends.cli.terminal import Terminal

    ctx = click.get_current_context()
    with closing(open_controller()) as controller, compiler.in_background():
        prepare(controller)
        common.report_problems(ctx)
        terminal = Terminal(
            controller, lambda table: _deal(controller, table.game), as_json=as_json
        )
        terminal.run(lambda: common.report_problems(ctx))


def _window_registry(game: str | None) -> Registry:
    """Without the plugins that kept an earlier window from starting, but for the one named."""
    with quarantine.starting():
        return common.registry(set(quarantine.suspects()) - {game})


def _new(
    registry: Registry,
    game: Game,
    values: Options,
    player: str | None,
    deal: int | Cards | None,
    *,
    patient: bool,
) -> Prepare:
    if values.get("winnable") and deal is None and registry.solver(game) is None:
        raise KibitzError(f"{game.title} has no solver, so no deal is known to be winnable.")

    def prepare(controller: Controller) -> None:
        if player:
            controller.sign_in(player)
        controller.set_options(game, values, remember=False)
        if deal is None:
            _deal(controller, game, patient=patient)
        else:
            controller.deal(game, deal)

    return prepare


def _deal(controller: Controller, game: Game, *, patient: bool = True) -> None:
    """Deals at random or, if the player wants that, a deal that can be won."""
    options, number = controller.options(game), None
    if options.get("winnable") and (solver := controller.registry.solver(game)):
        from kibitz.core.ai.analysis import winnable_number

        options |= {o.name: o.default for o in game.options if o.scope is Scope.CHEAT}
        known = controller.known_winnable(game)
        if patient or not known:
            fresh = (shuffle.fresh_number() for _ in range(_TRIES))
            with blame(game.name):
                number = winnable_number(solver, game.rules(options), options, fresh, _SECONDS)
        number = number or known
        if number is None:
            warn("kibitz: No winnable deal was found in time, so this one is dealt at random.")
    controller.deal(game, number)


def _from_file(
    controller: Controller, game: Game, values: Options, player: str | None, file: Path
) -> Cards:
    """The shape of a deal can depend on the player's preferences."""
    controller.player = controller.history.house.names.get(
        players.key(player or ""), controller.player
    )
    options = {**controller.options(game), **values}
    with blame(game.name):
        rules = game.rules(options)
    with blame(game.name, None):
        first, *rest = common.deals_of(rules, None, file)
    if rest:
        warn(f"kibitz: {file} has {len(rest) + 1} deals. This is the first.")
    return first.cards


def _go_on(
    controller: Controller,
    name: str | None,
    resume: str | None,
    load: str | None,
    player: str | None,
    pairs: Sequence[str],
) -> Prepare:
    if resume is None:
        save = controller.history.save(player or controller.player, load or "")
        summary = controller.history.find(save["stream"])
    else:
        summary = controller.history.find(resume)
        if Flag.IMPORTED not in summary.flags or summary.id != summary.root:
            # A game belongs to whoever started it.
            owner = controller.history.name(summary)
            if player and players.key(player) != summary.player:
                raise KibitzError(f"Game {summary.id} is {owner}’s, so {player} cannot resume it.")
            player = None if players.key(controller.player) == summary.player else owner
    last = controller.replay(summary.id)[-1]
    game, values = last.game, preferences.parse(last.game, pairs)
    if name not in (None, game.name):
        raise KibitzError(f"That is a game of {game.name}, not of {name}.")
    for option in game.options:
        kept = last.options[option.name]
        if option.scope is Scope.FIXED and values.get(option.name, kept) != kept:
            raise KibitzError(f"The option {option.name} cannot change during a game.")

    def prepare(controller: Controller) -> None:
        if player:
            controller.sign_in(player)
        if load is None:
            controller.resume(summary.id)
        else:
            controller.load(load)
        controller.set_options(game, values, remember=False)

    return prepare
