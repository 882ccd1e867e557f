"""Writes three raw RGBA frames to standard output. Usage: ctypes_host.py [PATH_OF_THE_LIBRARY]"""

import sys
from ctypes import CDLL, byref, c_char_p, c_double, c_int, c_size_t, c_void_p, create_string_buffer

library = CDLL(sys.argv[1] if len(sys.argv) > 1 else "libRetroBarC.so.1")
library.retrobar_last_error.restype = c_char_p
library.retrobar_render.argtypes = [c_void_p, c_double, c_double, c_void_p, c_size_t, c_size_t, c_int]
RGBA = 0


def check(status: int) -> None:
    if status:
        sys.exit(library.retrobar_last_error().decode())


bar, width, height = c_void_p(), c_int(), c_int()
check(library.retrobar_create(b'{"version": 1, "theme": "xp", "color": "orange"}', byref(bar)))
check(library.retrobar_pixel_size(bar, byref(width), byref(height)))
pixels = create_string_buffer(4 * width.value * height.value)
for value in (0, 0.5, 1):
    check(library.retrobar_render(bar, value, 0, pixels, len(pixels), 4 * width.value, RGBA))
    sys.stdout.buffer.write(pixels.raw)
library.retrobar_destroy(bar)
