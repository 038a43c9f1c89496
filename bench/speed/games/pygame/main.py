"""Does as many turns of plain arithmetic in each frame as its argument says."""

import sys

import pygame

screen, clock, total = pygame.display.set_mode((64, 64)), pygame.time.Clock(), 0
while not pygame.event.get(pygame.QUIT):
    for turn in range(int(sys.argv[1])):
        total = (total + turn) % 1000
    pygame.display.flip()
    clock.tick()
