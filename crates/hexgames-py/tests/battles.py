"""What the tests of the environments share."""

import numpy as np


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)


def unit(kind, x, y, player, **more):
    return {"name": f"{kind} {x} {y}", "type": kind, "x": x, "y": y, "player": player, **more}


def any_legal(observation, rng):
    return np.array([rng.choice(np.flatnonzero(mask)) for mask in observation["action_mask"]])


def row(arrays, index):
    return {key: values[index] for key, values in arrays.items()}
