"""Makes the display and the sound cheap, since nobody sees or hears them."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from .library import pygame
from .loop import Loop

_SILENCE = bytes(16)


def replace_display(loop: Loop, *, is_drawn: bool) -> None:
    set_real_mode = pygame.display.set_mode

    def set_mode(size: Any = (0, 0), flags: int = 0, *_: Any, **__: Any) -> Any:
        """Scaling, a full screen and vsync all need a real display."""
        return set_real_mode(size, flags & pygame.OPENGL)

    def flip(*_: Any, **__: Any) -> None:
        loop.on_flip()
        screen = pygame.display.get_surface()
        if screen and not is_drawn:
            screen.set_clip((0, 0, 0, 0))

    pygame.display.set_mode = set_mode
    pygame.display.flip = pygame.display.update = flip
    pygame.joystick.get_count = lambda: 0


def _file_named(source: object) -> str | None:
    if isinstance(source, (str, os.PathLike)) and Path(source).is_file():
        return str(Path(source).absolute())
    return None


def replace_sound() -> None:
    real_sound: Any = pygame.mixer.Sound

    class Sound(real_sound):  # type: ignore[misc]
        """Decodes a file only if the game asks what is in it."""

        def __init__(self, *source: Any, **options: Any) -> None:
            self.__file = _file_named(source[0] if source else options.get("file"))
            if self.__file:
                super().__init__(buffer=_SILENCE)
            else:
                super().__init__(*source, **options)

        def get_length(self) -> Any:
            return real_sound.get_length(self.__decoded())

        def get_raw(self) -> Any:
            return real_sound.get_raw(self.__decoded())

        def __decoded(self) -> Any:
            return real_sound(self.__file) if self.__file else self

    pygame.mixer.Sound = pygame.Sound = Sound
