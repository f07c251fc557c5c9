"""Paints quads with OpenGL. Only what differs from the last frame is painted again."""

import ctypes
import math
import weakref
from collections.abc import Sequence
from functools import reduce
from typing import Any

from pyglet import gl as _gl
from pyglet.graphics.shader import Shader, ShaderProgram

from kibitz.frontends.desktop.ui.shapes import BLACK, Picture, Quad, Rect

gl: Any = _gl

_VERTEX = """#version 330 core
uniform vec4 q[4];  // box; colour; radius, stroke, blur; cosine, sine, window size
out vec2 p;
void main() {
    p = (vec2(gl_VertexID & 1, gl_VertexID >> 1) - .5) * (q[0].zw + q[2].w);
    vec2 at = q[0].xy + q[0].zw / 2. + mat2(q[3].x, q[3].y, -q[3].y, q[3].x) * p;
    gl_Position = vec4((at / q[3].zw * 2. - 1.) * vec2(1, -1), 0, 1);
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
    """Keeps the last frame off screen, since software rendering is bound by the pixels filled."""

    def __init__(self) -> None:
        self._programs = [
            ShaderProgram(Shader(_VERTEX, "vertex"), Shader(_FRAGMENT % body, "fragment"))
            for body in (_SHAPE, _PICTURE)
        ]
        self._uniforms = [gl.glGetUniformLocation(program.id, b"q") for program in self._programs]
        self._textures: weakref.WeakKeyDictionary[Picture, int] = weakref.WeakKeyDictionary()
        self._unused: list[int] = []
        self._arrays, self._frame = _new(gl.glGenVertexArrays), _new(gl.glGenFramebuffers)
        self._pixels = _new(gl.glGenRenderbuffers)
        self._size = (0, 0)
        self._last: Sequence[Quad] = ()

    def warm_up(self, size: tuple[int, int]) -> None:
        """Has the driver compile what it needs now, while other threads can work."""
        whole = Rect(0, 0, *size)
        self.paint(
            [Quad(whole, BLACK, whole), Quad(Rect(0, 0, 4, 4), BLACK, whole, radius=1)], size
        )
        self.present()
        gl.glFinish()

    def paint(self, quads: Sequence[Quad], size: tuple[int, int]) -> list[Rect]:
        """Brings the off-screen frame up to date. Gives what changed, from the bottom left."""
        whole = Rect(0, 0, *size)
        patches = _damage(self._last, quads, whole) if size == self._size else [whole]
        self._last = quads
        if not patches:
            return []
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._frame)
        if size != self._size:
            self._resize(size)
        gl.glViewport(0, 0, *size)
        gl.glBindVertexArray(self._arrays)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        bounded = [(_bounds(quad), quad) for quad in quads]
        for patch in patches:
            left, top, right, bottom = patch.x, patch.y, patch.right, patch.bottom
            for (x, y, w, h), quad in bounded:
                if x < right and y < bottom and x + w > left and y + h > top:
                    self._draw(quad, quad.clip.overlap(patch))
        gl.glDisable(gl.GL_SCISSOR_TEST)
        while self._unused:
            gl.glDeleteTextures(1, gl.GLuint(self._unused.pop()))
        return [patch._replace(y=size[1] - patch.bottom) for patch in patches]

    def present(self, part: Rect | None = None) -> None:
        """Copies the frame, or a part of it, to the window's back buffer."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._frame)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0)
        edges = (part.x, part.y, part.right, part.bottom) if part else (0, 0, *self._size)
        gl.glBlitFramebuffer(*edges, *edges, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)

    def _resize(self, size: tuple[int, int]) -> None:
        self._size = size
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._pixels)
        gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_RGBA8, *size)
        gl.glFramebufferRenderbuffer(
            gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER, self._pixels
        )

    def _draw(self, quad: Quad, clip: Rect) -> None:
        box, (red, green, blue, alpha), _, picture, radius, stroke, blur, angle = quad
        plain = alpha == 1 and not (picture or radius or stroke or blur or angle)
        x, y, w, h = map(int, clip.overlap(box) if plain else clip)
        gl.glScissor(x, self._size[1] - y - h, w, h)
        if plain:
            gl.glClearColor(red, green, blue, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            return
        gl.glUseProgram(self._programs[bool(picture)].id)
        if picture:
            gl.glBindTexture(gl.GL_TEXTURE_2D, self._textures.get(picture) or self._upload(picture))
        fringe = 2 if angle and not picture else 0
        values = (ctypes.c_float * 16)(
            *box,
            *(red * alpha, green * alpha, blue * alpha, alpha),
            *(radius, stroke, blur, fringe),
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
        gl.glTexImage2D(
            target, 0, gl.GL_RGBA8, *image.size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels
        )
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
    if old == new:
        return []
    both = set(old) & set(new)
    if [quad for quad in old if quad in both] != [quad for quad in new if quad in both]:
        return [whole]
    patches: list[Rect] = []
    for quad in (*old, *new):
        if quad not in both:
            box = _bounds(quad).overlap(quad.clip)
            touching = [patch for patch in patches if patch.shared(box)]
            patches = [patch for patch in patches if patch not in touching]
            patches += [reduce(Rect.union, touching, box)] if box.w and box.h else []
            if len(patches) > _MOST_PATCHES:
                patches = [reduce(Rect.union, patches)]
    return patches
