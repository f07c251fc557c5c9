"""The `kibitz` command. Nothing is imported before a command needs it."""

import os
import sys

from kibitz.core.language import catalogues, choice
from kibitz.core.text import _


def main() -> None:
    # What scripts read must not depend on whose computer they run on.
    choice.adopt(for_a_person={"--json", "--csv"}.isdisjoint(sys.argv))
    from kibitz.frontends.cli.output import alert, guarded

    try:
        with guarded():
            _run()
    except Exception as error:
        from kibitz.core.system import diagnostics

        diagnostics.logger().error("fault", exc_info=error)
        alert(_("Kibitz met a fault of its own, and has to close ({error!r}).", error=error))
        raise
    finally:
        _tell_of_faulty_catalogues()


def _run() -> None:
    if len(sys.argv) > 1 or "_KIBITZ_COMPLETE" in os.environ:
        from kibitz.frontends.cli.group import cli

        cli(prog_name="kibitz")
    else:
        # The way to the window does not wait for click to load.
        from kibitz.frontends import desktop

        desktop.launch()


def _tell_of_faulty_catalogues() -> None:
    if catalogues.problems:
        from kibitz.frontends import wording
        from kibitz.frontends.cli.output import warn

        for fault in wording.faulty_catalogues():
            warn(f"kibitz: {fault}")
