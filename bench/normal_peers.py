"""Normal maps in OpenCV, written for speed: every buffer is made once."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray


class OpenCvNormals:
    """Gives float32 normals for float32 heights, and RGB8 for uint8, as `fb.normal_map` does."""

    def __init__(self, heights: NDArray[Any], method: str, height_scale: float) -> None:
        self._heights = heights
        self._is_bytes = heights.dtype == np.uint8
        self._size = 3 if method == "sobel" else 1
        self._gain = height_scale / (255 if self._is_bytes else 1) / (8 if method == "sobel" else 2)
        self._x, self._y, self._z = np.empty((3, *heights.shape), np.float32)
        self._ones = np.ones(heights.shape, np.float32)
        self._planes = list(np.empty((3, *heights.shape), np.uint8))
        self._out = np.empty((*heights.shape, 3), heights.dtype)

    def variants(self) -> list[Callable[[], NDArray[Any]]]:
        """Ways to find a normal's length. Which is fastest depends on the processor."""
        return [self._by_magnitudes, self._by_squares]

    def _by_magnitudes(self) -> NDArray[Any]:
        self._find_slopes()
        cv2.magnitude(self._x, self._y, self._z)
        cv2.magnitude(self._z, self._ones, self._z)
        cv2.divide(self._ones, self._z, self._z)
        return self._finish()

    def _by_squares(self) -> NDArray[Any]:
        self._find_slopes()
        self._z.fill(1)
        cv2.accumulateSquare(self._x, self._z)
        cv2.accumulateSquare(self._y, self._z)
        cv2.pow(self._z, -0.5, self._z)
        return self._finish()

    def _find_slopes(self) -> None:
        cv2.Sobel(self._heights, cv2.CV_32F, 1, 0, self._x, self._size, -self._gain)
        cv2.Sobel(self._heights, cv2.CV_32F, 0, 1, self._y, self._size, self._gain)

    def _finish(self) -> NDArray[Any]:
        cv2.multiply(self._x, self._z, self._x)
        cv2.multiply(self._y, self._z, self._y)
        planes = [self._x, self._y, self._z]
        if self._is_bytes:
            for plane, narrow in zip(planes, self._planes, strict=True):
                cv2.convertScaleAbs(plane, narrow, 127.5, 127.5)
            planes = self._planes
        cv2.merge(planes, self._out)
        return self._out
