"""Paints quads with OpenGL. Only what differs from the last frame is painted again."""

import ctypes
import math
import weakref
from collections.abc import Sequence
from functools import reduce
from itertools import takewhile
from operator import eq
from typing import Any

from pyglet import gl as _gl
from pyglet.graphics.shader import Shader, ShaderProgram

from kibitz.frontends.desktop.ui.colours import BLACK
from kibitz.frontends.desktop.ui.shapes import Picture, Quad, Rect

gl: Any = _gl

_VERTEX = """#version 330 core
uniform vec4 q[4];  // box; colour; radius, stroke, blur, fringe; cosine, sine, window size
out vec2 p;
void main() {
    p = (vec2(gl_VertexID & 1, gl_VertexID >> 1) - .5) * (q[0].zw + q[2].w);
    vec2 at = q[0].xy + q[0].zw / 2. + mat2(q[3].x, q[3].y, -q[3].y, q[3].x) * p;
    gl_Position = vec4(at / q[3].zw * 2. - 1., 0, 1);
}"""
_FRAGMENT = """#version 330 core
uniform vec4 q[4];
uniform sampler2D picture;
in vec2 p;
out vec4 result;
void main() {
    %s
}"""
_PICTURE = "result = q[1] * texture(picture, p / q[0].zw + .5);"
_SHAPE = """
    float radius = min(q[2].x, min(q[0].z, q[0].w) / 2.);
    vec2 d = abs(p) - q[0].zw / 2. + radius;
    float depth = radius - length(max(d, 0.)) - min(max(d.x, d.y), 0.);
    float cover = clamp(depth + .5, 0., 1.);
    if (q[2].y > 0.) cover *= clamp(q[2].y + .5 - depth, 0., 1.);
    if (q[2].z > 0.) cover = smoothstep(0., 2. * q[2].z, depth);
    result = q[1] * cover;
"""
_MOST_PATCHES = 6


class Painter:
    """Keeps the last frame off screen, since software rendering is bound by the pixels filled.

    The frame is laid out as windows are, in BGRA with the top row first, so that showing it is a
    plain copy even in software.
    """

    def __init__(self) -> None:
        self._programs = [
            ShaderProgram(Shader(_VERTEX, "vertex"), Shader(_FRAGMENT % body, "fragment"))
            for body in (_SHAPE, _PICTURE)
        ]
        self._uniforms = [gl.glGetUniformLocation(program.id, b"q") for program in self._programs]
        self._textures: weakref.WeakKeyDictionary[Picture, int] = weakref.WeakKeyDictionary()
        self._unused: list[int] = []
        self._arrays, self._buffer = _new(gl.glGenVertexArrays), _new(gl.glGenFramebuffers)
        self._pixels = _new(gl.glGenTextures)
        self._size = self._room = (0, 0)
        self._last: Sequence[Quad] = ()

    def warm_up(self, size: tuple[int, int]) -> None:
        """Has the driver compile what it needs now, while other threads can work."""
        from PIL import Image

        whole, dot = Rect(0, 0, *size), Quad(Rect(0, 0, 4, 4), BLACK, Rect(0, 0, 4, 4))
        picture = Picture(Image.new("L", (4, 4)))
        dots = [dot._replace(radius=1), dot._replace(picture=picture)]
        self.paint([Quad(whole, BLACK, whole), *dots], size)
        self.present()
        gl.glFinish()

    def paint(self, quads: Sequence[Quad], size: tuple[int, int]) -> bool:
        """Brings the off-screen frame up to date, and says whether it changed."""
        whole = Rect(0, 0, *size)
        patches = _damage(self._last, quads, whole) if size == self._size else [whole]
        self._last = quads
        if not patches:
            return False
        # First, so that a new pack can have the memory of the old one.
        while self._unused:
            gl.glDeleteTextures(1, gl.GLuint(self._unused.pop()))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._buffer)
        self._size = size
        self._make_room(*size)
        gl.glViewport(0, 0, *size)
        gl.glBindVertexArray(self._arrays)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for patch in patches:
            left, top, right, bottom = patch.x, patch.y, patch.right, patch.bottom
            for quad in quads:
                x, y, w, h = _bounds(quad)
                if x < right and y < bottom and x + w > left and y + h > top:
                    self._draw(quad, quad.clip.overlap(patch))
        gl.glDisable(gl.GL_SCISSOR_TEST)
        return True

    def present(self) -> None:
        """Copies the frame to the window's back buffer."""
        width, height = self._size
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._buffer)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0)
        source, upright = (0, 0, width, height), (0, height, width, 0)
        gl.glBlitFramebuffer(*source, *upright, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)

    def _make_room(self, width: int, height: int) -> None:
        """It never shrinks: a new frame at each step of a resize would fragment the heap."""
        room = max(width, self._room[0]), max(height, self._room[1])
        if room == self._room:
            return
        self._room, target, texture = room, gl.GL_TEXTURE_2D, self._pixels
        gl.glBindTexture(target, texture)
        # Given a format with no size, the driver keeps the order BGRA.
        gl.glTexImage2D(target, 0, gl.GL_RGBA, *room, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, target, texture, 0)

    def _draw(self, quad: Quad, clip: Rect) -> None:
        picture, angle, (red, green, blue, alpha) = quad.picture, quad.angle, quad.colour
        plain = alpha == 1 and not (picture or quad.radius or quad.stroke or quad.blur or angle)
        gl.glScissor(*map(int, clip.overlap(quad.box) if plain else clip))
        if plain:
            gl.glClearColor(red, green, blue, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            return
        gl.glUseProgram(self._programs[bool(picture)].id)
        if picture:
            gl.glBindTexture(gl.GL_TEXTURE_2D, self._textures.get(picture) or self._upload(picture))
        fringe = 2 if angle and not picture else 0
        values = (ctypes.c_float * 16)(
            *quad.box,
            *(red * alpha, green * alpha, blue * alpha, alpha),
            *(quad.radius, quad.stroke, quad.blur, fringe),
            *(math.cos(angle), math.sin(angle), *self._size),
        )
        gl.glUniform4fv(self._uniforms[bool(picture)], 4, values)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)

    def _upload(self, picture: Picture) -> int:
        assert picture.image, "a picture belongs to one window"
        image, picture.image = picture.image, None
        self._textures[picture] = texture = _new(gl.glGenTextures)
        weakref.finalize(picture, self._unused.append, texture).atexit = False
        target = gl.GL_TEXTURE_2D
        gl.glBindTexture(target, texture)
        gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_EDGE)
        gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_EDGE)
        if image.mode == "L":
            data = bytearray(4 * image.width * image.height)
            data[0::4] = data[1::4] = data[2::4] = data[3::4] = image.tobytes()
            pixels = bytes(data)
        else:
            pixels = image.convert("RGBa").tobytes()
        size = image.size
        gl.glTexImage2D(target, 0, gl.GL_RGBA8, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return texture


def _new(generate: Any) -> int:
    name = gl.GLuint()
    generate(1, name)
    return int(name.value)


def _bounds(quad: Quad) -> Rect:
    if not quad.angle:
        return quad.box
    reach = math.hypot(quad.box.w, quad.box.h) + 4
    return Rect(*map(round, quad.box.middle(reach, reach)))


def _damage(old: Sequence[Quad], new: Sequence[Quad], whole: Rect) -> list[Rect]:
    """A few rectangles that cover every difference between two frames."""
    same = len(list(takewhile(bool, map(eq, old, new))))
    old, new = old[same:], new[same:]
    both = set(old) & set(new)
    if [quad for quad in old if quad in both] != [quad for quad in new if quad in both]:
        return [whole]
    patches: list[Rect] = []
    for quad in (*old, *new):
        if quad not in both:
            box = _bounds(quad).overlap(quad.clip)
            touching = [patch for patch in patches if patch.shared(box)]
            patches = [patch for patch in patches if patch not in touching]
            if box.w and box.h:
                patches.append(reduce(Rect.union, touching, box))
            if len(patches) > _MOST_PATCHES:
                patches = [reduce(Rect.union, patches)]
    return patches
