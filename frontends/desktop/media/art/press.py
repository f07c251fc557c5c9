"""Draws a pack in another process: resvg holds the interpreter's lock, and a theme may crash it."""

import atexit
import time
from collections.abc import Callable, Iterator
from queue import Empty, SimpleQueue

from PIL import Image

from kibitz.core.cards import JOKERS, PACK, Card
from kibitz.core.errors import KibitzError
from kibitz.core.system.child import Child, Gone, Parent
from kibitz.core.text import _
from kibitz.frontends.desktop.media.art.cache import Size
from kibitz.frontends.desktop.media.art.letters import Legend
from kibitz.frontends.desktop.media.art.renderer import rasterise

FACES = (*PACK, *JOKERS)
_TIMEOUT = 300


def draw(pack: str, size: Size, legend: Legend, take: Callable[[bytes], object]) -> None:
    """Gives `take` the pixels of each face, in the order of `FACES`."""
    replies: SimpleQueue[bytes | str | Gone | None] = SimpleQueue()
    child = Child(serve, lambda child, reply: replies.put(reply), quiet=True)

    def abandon() -> None:
        """While the renderer has the lock, the child cannot notice that its parent has gone."""
        replies.put(None)
        child.close()

    atexit.register(abandon)
    deadline = time.monotonic() + _TIMEOUT
    try:
        child.send((pack, size, legend))
        for _card in FACES:
            reply = replies.get(timeout=max(0, deadline - time.monotonic()))
            if reply is None:
                raise SystemExit
            if isinstance(reply, Gone):
                reply = _("The pack {pack!r} cannot be drawn: the renderer stopped.", pack=pack)
            if isinstance(reply, str):
                raise KibitzError(reply)
            take(reply)
    except Empty:
        problem = _("The pack {pack!r} cannot be drawn: it takes too long.", pack=pack)
        raise KibitzError(problem) from None
    finally:
        child.close()
        atexit.unregister(abandon)


def serve() -> None:
    requests: SimpleQueue[tuple[str, Size, Legend]] = SimpleQueue()
    parent = Parent(requests.put)
    pack, size, legend = requests.get()
    try:
        for image in _faces(pack, *size, legend):
            parent.send(image.tobytes())
    except KibitzError as error:
        parent.send(str(error))
    except BaseException as error:  # A panic in resvg is no Exception.
        cause = str(error).strip().rpartition("\n")[2] or type(error).__name__
        parent.send(_("The pack {pack!r} cannot be drawn: {cause}", pack=pack, cause=cause))


def _faces(pack: str, width: int, height: int, legend: Legend) -> Iterator[Image.Image]:
    from kibitz.frontends.desktop.media.art.fronts import face_svg

    def ours(card: Card) -> Image.Image:
        return rasterise(face_svg(pack, card, width, legend), width, height)

    if ":" not in pack:
        return map(ours, FACES)
    from kibitz.frontends.desktop.media.art.sheet import Sheet

    sheet = Sheet(pack)
    return (sheet.cut(card, width, height) if sheet.has(card) else ours(card) for card in FACES)
