#!/usr/bin/env python3
"""Rotates a picture through a texture, as an array library's binding would: with ctypes and hiprtc."""

import argparse
import array
import ctypes
import math
import sys
from ctypes import byref, c_float, c_int, c_size_t, c_void_p
from pathlib import Path

SIZE, ANGLE = 64, 0.5
FLOAT, HOST_TO_DEVICE, DEVICE_TO_HOST, BORDER, LINEAR = 2, 1, 2, 3, 1
SOURCE = b"""
extern "C" __global__ void rotate(hipTextureObject_t picture, float cosine, float sine, float* out) {
  const float middle = blockDim.x / 2.0f;
  const float x = threadIdx.x + 0.5f - middle, y = blockIdx.x + 0.5f - middle;
  out[blockIdx.x * blockDim.x + threadIdx.x] =
      tex2D<float>(picture, middle + cosine * x - sine * y, middle + sine * x + cosine * y);
}
"""


class ResourceDesc(ctypes.Structure):
    _fields_ = [("type", c_int), ("array", c_void_p), ("rest", c_size_t * 6)]


class TextureDesc(ctypes.Structure):
    _fields_ = [("address", c_int * 3), ("filter", c_int), ("rest", c_int * 12)]


class Library:
    def __init__(self, path: Path, prefix: str) -> None:
        self.library, self.prefix = ctypes.CDLL(str(path)), prefix

    def call(self, name: str, *arguments: object) -> None:
        if status := self.library[self.prefix + name](*arguments):
            raise OSError(f"{self.prefix}{name} failed with {status}")

    def create(self, name: str, *arguments: object) -> c_void_p:
        handle = c_void_p()
        self.call(name, byref(handle), *arguments)
        return handle

    def fetch(self, name: str, handle: c_void_p) -> bytes:
        size = c_size_t()
        self.call(name + "Size", handle, byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        self.call(name, handle, buffer)
        return buffer.raw


def compile_source(rtc: Library) -> bytes:
    program = rtc.create("CreateProgram", SOURCE, b"rotate.hip", 0, None, None)
    try:
        rtc.call("CompileProgram", program, 0, None)
    except OSError as error:
        raise OSError(rtc.fetch("GetProgramLog", program).decode(errors="replace")) from error
    return rtc.fetch("GetCode", program)


def rotate(hip: Library, code: bytes, texels: list[float]) -> list[float]:
    size, row, whole = c_size_t(SIZE), c_size_t(4 * SIZE), c_size_t(4 * SIZE * SIZE)
    picture = hip.create("MallocArray", (c_int * 5)(32, 0, 0, 0, FLOAT), size, size, 0)
    hip.call("Memcpy2DToArray", picture, c_size_t(0), c_size_t(0), array.array("f", texels).tobytes(),
             row, row, size, HOST_TO_DEVICE)
    texture = hip.create("CreateTextureObject", byref(ResourceDesc(array=picture)),
                         byref(TextureDesc((BORDER,) * 3, LINEAR)), None)

    kernel = hip.create("ModuleGetFunction", hip.create("ModuleLoadData", code), b"rotate")
    out = hip.create("Malloc", whole)
    values = [texture, c_float(math.cos(ANGLE)), c_float(math.sin(ANGLE)), out]
    arguments = (c_void_p * len(values))(*map(ctypes.addressof, values))
    hip.call("ModuleLaunchKernel", kernel, SIZE, 1, 1, SIZE, 1, 1, 0, None, arguments, None)
    result = (c_float * len(texels))()
    hip.call("Memcpy", result, out, whole, DEVICE_TO_HOST)
    hip.call("DestroyTextureObject", texture)
    hip.call("FreeArray", picture)
    return list(result)


def expected(texels: list[float], column: int, row: int) -> float:
    def taps(offset: float) -> list[tuple[int, float]]:
        at = SIZE / 2 + offset - 0.5
        both = [(math.floor(at), 1 - at % 1), (math.floor(at) + 1, at % 1)]
        return [(index, weight) for index, weight in both if 0 <= index < SIZE]

    turned = complex(column + 0.5 - SIZE / 2, row + 0.5 - SIZE / 2) * complex(math.cos(ANGLE), math.sin(ANGLE))
    return sum(texels[j * SIZE + i] * a * b for i, a in taps(turned.real) for j, b in taps(turned.imag))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rocm", type=Path, default=Path(), help="the folder of HIP's libraries")
    parser.add_argument("-o", "--output", default="rotate.pgm", help="the picture to write")
    options = parser.parse_args()

    board = [100.0 + 100 * ((x // 8 + y // 8) % 2) for y in range(SIZE) for x in range(SIZE)]
    try:
        hip = Library(options.rocm / "libamdhip64.so", "hip")
        result = rotate(hip, compile_source(Library(options.rocm / "libhiprtc.so", "hiprtc")), board)
        pixels = bytes(round(value) for value in result)
        Path(options.output).write_bytes(b"P5 %d %d 255\n" % (SIZE, SIZE) + pixels)
    except OSError as error:
        print(error, file=sys.stderr)
        return 1
    worst = max(abs(got - expected(board, i % SIZE, i // SIZE)) for i, got in enumerate(result))
    print(f"Wrote {options.output}. The largest difference from the CPU's is {worst:.2f}/255.")
    return 0 if worst <= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
