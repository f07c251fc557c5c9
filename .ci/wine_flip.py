"""Under Wine on Xvfb, pyglet's windows stay black. This copies each frame to the screen instead."""

import ctypes
import struct

from pyglet import gl


def flip(window):
    width, height = window.get_framebuffer_size()
    pixels = ctypes.create_string_buffer(4 * width * height)
    gl.glReadPixels(0, 0, width, height, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, pixels)
    header = struct.pack("IiiHH24x", 40, width, height, 1, 32)
    user, graphics = ctypes.WinDLL("user32"), ctypes.WinDLL("gdi32")
    screen = user.GetDC(None)
    place = (*window.get_location(), width, height)
    graphics.SetDIBitsToDevice(screen, *place, 0, 0, 0, height, pixels, header, 0)
    user.ReleaseDC(None, screen)


def install(window_class):
    window_class.flip = flip
