import pygame

SPEED = 70


class Walker(pygame.sprite.Sprite):
    def __init__(self, start):
        super().__init__()
        self.image = pygame.Surface((8, 8))
        self.rect = self.image.get_rect()
        self.place = pygame.Vector2(start, start)
        self.heading = pygame.Vector2()

    def update(self, dt):
        held = pygame.key.get_pressed()
        self.heading.x = held[pygame.K_d] - held[pygame.K_a]
        self.heading.y = held[pygame.K_s] - held[pygame.K_w]
        self.place += self.heading * SPEED * dt
        self.rect.center = self.place
