"""Under Wine on Xvfb, pyglet's windows stay black. This copies each frame to the screen instead."""

import ctypes
import struct

from pyglet import gl


def copy_to_screen(window):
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
    swap = window_class.flip

    def copy_and_swap(window):
        copy_to_screen(window)
        # Only a swap fits the buffers to a resized window.
        swap(window)

    window_class.flip = copy_and_swap
