"""`kibitzw`: the same program for menus and shortcuts, where nobody sees standard error."""

from kibitz.frontends import cli
from kibitz.frontends.cli import output


def main() -> None:
    output.use_alerts()
    cli.main()


if __name__ == "__main__":
    main()
