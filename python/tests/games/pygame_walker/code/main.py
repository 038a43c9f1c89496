"""A walker seen from above, whose code reads its level from the folder beside it."""

from pathlib import Path

import pygame
from walker import Walker


class Game:
    def __init__(self):
        self.screen = pygame.display.set_mode((320, 240))
        self.sprites = pygame.sprite.Group(Walker(int(Path("../levels/start.txt").read_text())))

    def run(self):
        clock = pygame.time.Clock()
        while not pygame.event.get(pygame.QUIT):
            self.sprites.update(clock.tick() / 1000)
            self.sprites.draw(self.screen)
            pygame.display.flip()


if __name__ == "__main__":
    pygame.init()
    Game().run()
