"""Whether a game that does not replay was played by other rules than those installed now."""

from collections.abc import Sequence
from contextlib import suppress

from kibitz.core.audit.checks import Impossible
from kibitz.core.errors import KibitzError, LogError, PluginHung
from kibitz.core.log.events import Resumed, Started
from kibitz.core.log.rows import Row, parse_time
from kibitz.core.plugins.registry import Registry
from kibitz.core.text import _


def fingerprints(rows: Sequence[Row]) -> set[str]:
    """Those of the code that a game was played by. One from Kibitz 1.0 has an empty one."""
    marked = (row.decode() for row in rows if row.kind in ("started", "resumed"))
    return {
        event.code
        for event in marked
        if isinstance(event, Started) or (isinstance(event, Resumed) and event.code)
    }


def explanation(registry: Registry, rows: Sequence[Row], error: BaseException) -> str | None:
    """Says that the rules have changed, if that can be why the last of these events fails."""
    # No rules would allow the first, and the others are failures whatever the game.
    if isinstance(error, Impossible | LogError | PluginHung | SystemExit) or not rows:
        return None
    with suppress(KibitzError):
        opening = rows[0].opening()
        game = registry.logged(opening.game, opening.version)
        code, played = registry.code(game), fingerprints(rows)
        dealt = parse_time(rows[0].at)
        untouched = dealt and code.is_older_than(dealt.timestamp())
        if played - {"", code.fingerprint}:
            told = _("The rules of {game} have changed since this game was played.")
        # The built-ins of Kibitz 1.0 still play its games as it did.
        elif "" in played and not untouched and not registry.is_built_in(game):
            told = _(
                "The rules of {game} seem to have changed since this game was played,"
                " though the log has no fingerprint of them."
            )
        else:
            return None
        advice = _(
            "To replay it, bring back the old rules as version {version}, and give the new ones"
            " a higher version."
        )
        return " ".join([told.format(game=game.name), advice.format(version=game.version)])
    return None
