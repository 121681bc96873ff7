"""The fight without walls in arcade sprites, as arcade's examples teach: lists, `update` and hit lists."""

import math
import random
from typing import Literal

import arcade

from benchmarks.horde import fight as rules
from benchmarks.horde.fight import Fight, FightCounts, FightState

Hashed = Literal["chasers", "bullets", "nothing"]
# Left to choose, arcade would test a long list without a hash on the GPU, which needs a window.
_EVERY_SPRITE = 3


class Chaser(arcade.SpriteCircle):
    def __init__(self, x: float, y: float, speed: float, health: float) -> None:
        super().__init__(rules.CHASER_RADIUS, arcade.color.GREEN, center_x=x, center_y=y)
        self.step = speed / 60
        self.health = health

    def follow(self, target_x: float, target_y: float) -> None:
        x, y = self.position
        dx, dy = target_x - x, target_y - y
        share = min(self.step / (math.hypot(dx, dy) or 1), 1)
        self.position = x + dx * share, y + dy * share


class SpriteFight:
    """`hashed` names the list that has a spatial hash. The other list's sprites are tested against it."""

    def __init__(self, fight: Fight, moment: FightState, hashed: Hashed) -> None:
        self.fight, self.hashed = fight, hashed
        self.random = random.Random(1)
        self.aim, self.kills, self.bites = moment.aim_degrees, 0, 0
        self.player = arcade.SpriteCircle(rules.PLAYER_RADIUS, arcade.color.BLUE)
        self.player.position, self.player.change_x = moment.player, rules.STROLL / 60
        self.chasers = arcade.SpriteList[Chaser](use_spatial_hash=hashed == "chasers", lazy=True)
        self.bullets = arcade.SpriteList[arcade.Sprite](use_spatial_hash=hashed == "bullets", lazy=True)
        self.chasers.extend([Chaser(*row) for row in moment.chasers.tolist()])
        for row in moment.bullets.tolist():
            self._add_bullet(*row)

    def step(self) -> None:
        self.player.update()
        self._fire()
        target = self.player.position
        for chaser in self.chasers:
            chaser.follow(*target)
        self.bullets.update()
        self._hit()
        self.bites += len(self._touching(self.player, self.chasers))
        width, height = self.fight.size
        for bullet in list(self.bullets):
            if not (0 <= bullet.center_x <= width and 0 <= bullet.center_y <= height):
                bullet.remove_from_sprite_lists()
        while len(self.chasers) < self.fight.chasers:
            along, edge = self.random.random(), self.random.randrange(2)
            x, y = self.random.choice([(along, edge), (edge, along)])
            speed = self.random.uniform(rules.SLOWEST, rules.FASTEST)
            self.chasers.append(Chaser(x * width, y * height, speed, rules.HEALTH))

    def tally(self) -> FightCounts:
        return FightCounts(len(self.chasers), len(self.bullets), self.kills)

    def _fire(self) -> None:
        speed = self.fight.bullet_speed
        for shot in range(self.fight.shots):
            angle = math.radians(self.aim + 360 * shot / self.fight.shots)
            self._add_bullet(*self.player.position, speed * math.cos(angle), -speed * math.sin(angle))
        self.aim += rules.TURN_DEGREES

    def _add_bullet(self, x: float, y: float, vx: float, vy: float) -> None:
        bullet = arcade.SpriteCircle(rules.BULLET_RADIUS, arcade.color.YELLOW, center_x=x, center_y=y)
        bullet.velocity = vx / 60, vy / 60
        self.bullets.append(bullet)

    def _hit(self) -> None:
        if self.hashed == "bullets":
            for chaser in list(self.chasers):
                for bullet in arcade.check_for_collision_with_list(chaser, self.bullets):
                    self._strike(bullet, chaser)
        else:
            for bullet in list(self.bullets):
                if struck := self._touching(bullet, self.chasers):
                    self._strike(bullet, struck[0])

    def _touching(self, sprite: arcade.Sprite, chasers: arcade.SpriteList[Chaser]) -> list[Chaser]:
        method = 0 if self.hashed == "chasers" else _EVERY_SPRITE
        return arcade.check_for_collision_with_list(sprite, chasers, method)

    def _strike(self, bullet: arcade.Sprite, chaser: Chaser) -> None:
        bullet.remove_from_sprite_lists()
        chaser.health -= rules.DAMAGE
        if chaser.health <= 0 and chaser.sprite_lists:
            chaser.remove_from_sprite_lists()
            self.kills += 1
