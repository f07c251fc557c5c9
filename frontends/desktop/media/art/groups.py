"""Moves, repeats, fades and clips what the pen has drawn."""


def at(x: float, y: float, body: str, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:g} {y:g}) rotate({turn:g}) scale({scale:g})">{body}</g>'


def flipped(body: str) -> str:
    return f'<g transform="scale(-1 1)">{body}</g>'


def mirrored(body: str) -> str:
    """The drawing and its reflection from left to right."""
    return body + flipped(body)


def around(count: int, body: str) -> str:
    """The drawing repeated round the origin."""
    return "".join(at(0, 0, body, turn=360 * step / count) for step in range(count))


def faded(opacity: float, body: str) -> str:
    return f'<g fill-opacity="{opacity:g}" stroke-opacity="{opacity:g}">{body}</g>'


def clipped(name: str, outline: str, body: str) -> str:
    """Only what lies inside the outline. Different outlines need different names."""
    return f'<clipPath id="{name}">{outline}</clipPath><g clip-path="url(#{name})">{body}</g>'
