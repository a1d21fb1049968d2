"""A farmer in a private world, with no store."""

from agents.louise import farm, plans
from agents.louise.skills import expand
from agents.louise.tree import advance
from agents.louise.work import Frame, Scene, Wait, Work
from agents.world import Party, new_world

NOON = 12 * 3600


def new_farm(seed=0, **holdings):
    world = new_world(seed, NOON)
    farm.move_in(world, "louise")
    world.ledger.accounts["louise"] |= holdings
    return world


def new_work(plan, seed=0, skills=None):
    return Work([Frame(plans.write(expand(plans.parse(plan), skills or {})))], seed)


def scene_of(world, work):
    return Scene(world, "louise", work, Party("person:1", "ada"))


def carry_out(world, plan, seed=0):
    """The work and what halted it. Time passes whenever she waits."""
    work = new_work(plan, seed)
    while isinstance(halt := advance(scene_of(world, work), 10**6), Wait):
        world.clock.advance(halt.seconds + 1)
    return work, halt
