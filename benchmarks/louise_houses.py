"""Runs the plan `build house` on 50 seeded maps. It needs no model.

python -m benchmarks.louise_houses
"""

import statistics

from tests.support.farm import carry_out, new_farm

MAPS = 50

if __name__ == "__main__":
    built, ticks = 0, []
    for seed in range(MAPS):
        work, _ = carry_out(world := new_farm(seed), "build house", seed)
        built += [thing.kind for thing in world.things].count("house") == 1
        ticks.append(work.ticks)
    print(f"{built} of {MAPS} built, in a median of {statistics.median(ticks):g} ticks")
