"""Pairs of battles that differ only in what one player has not seen."""

import random

import numpy as np
import pytest
from battles import row, same, unit

from hexgames import HexgamesError, knights

pytestmark = pytest.mark.filterwarnings("ignore:.* can never (meet|fall)")

ROUNDS = 8


def shores(watcher, far_terrain, hidden, castle_x, triggers=(), own_reserves=()):
    """A lake that the watcher cannot see across, with one enemy on an islet that it can shoot."""
    rows = [". . . w w w w w w w w w " + " ".join(far_terrain * 6)] * 5
    own = [unit("cavalry", 0, 0, watcher), unit("archer", 2, 5, watcher)]
    own += [unit("warrior", 0, y, watcher) for y in (2, 3, 4)]
    return {
        "terrain": {"rows": [*rows, ". . . w . w w w w w w w w w w w w w"]},
        "units": [*own_reserves, *own, unit("archer", 4, 5, 3 - watcher), *hidden],
        "castles": [{"x": castle_x, "y": 3, "player": 3 - watcher}],
        "triggers": list(triggers),
    }


def twins(watcher, reserves, own_reserves=0):
    """The second has other ground, places and losses, and reserves, triggers and edits besides."""
    enemy = 3 - watcher
    here = [unit("warrior", 13, 0, enemy), unit("mage", 14, 1, enemy)]
    there = [unit("warrior", 16, 2, enemy, health=40), unit("mage", 17, 0, enemy, arrives=3)]
    waiting = [unit("cavalry", 13 + it % 4, it // 4, enemy, reserve=True) for it in range(reserves)]
    edits = [
        [{"type": "arrive", "unit": it["name"]} for it in waiting],
        [{"type": "terrain", "at": {"x": 12, "y": 4}, "terrain": "hills"}],
        [{"type": "set", "unit": "warrior 16 2", "soldiers": 7}],
        [{"type": "say", "player": enemy, "text": "Wait."}],
        [{"type": "remove", "unit": "warrior 16 2"}],
    ]
    triggers = [
        {"when": {"type": "round", "round": at}, "do": do} for at, do in enumerate(edits, 2)
    ]
    never = [unit("mage", 1, y, watcher, reserve=True) for y in range(own_reserves)]
    return shores(watcher, ".", here, 15), shores(
        watcher, "l", waiting + there, 17, triggers, never
    )


def unseen_action(encoder, mask, rng):
    """Any action of the enemy but those of its unit on the islet, which is in slot 0."""
    legal = np.flatnonzero(mask)
    return rng.choice(legal[(legal == 0) | (legal > encoder.action_count // encoder.slots)])


def watch(envs, watcher, seed):
    """Every row that the watcher gets. The enemy's moves in the fog depend on the seed."""
    (observation, info), rest = envs.reset(seed=seed), ()
    own, hidden, seen = random.Random(1), random.Random(seed), []
    while envs.battle(0).view(watcher)["turn"] < ROUNDS:
        mask = observation["action_mask"][0]
        if info["player"][0] == watcher:
            seen.append({**row(observation, 0), **row(info, 0), "rest": rest})
            action = own.choice(np.flatnonzero(mask))
            shots = [it for it in envs.battle(0).legal_commands() if it["type"] == "attack"]
            action = envs.encoder.action(envs.battle(0), shots[0]) if shots else action
        else:
            action = unseen_action(envs.encoder, mask, hidden)
        observation, *rest, info = envs.step([action])
    return seen


@pytest.mark.parametrize("turn_board", [False, True])
@pytest.mark.parametrize("watcher", [1, 2])
@pytest.mark.parametrize(("reserves", "own_reserves", "slots"), [(2, 0, None), (6, 2, 9)])
def test_self_play_shows_nothing_unseen(watcher, turn_board, reserves, own_reserves, slots):
    options = {"opponent": None, "turn_board": turn_board, "slots": slots}
    envs = [knights.VectorEnv(1, it, **options) for it in twins(watcher, reserves, own_reserves)]
    one, other = watch(envs[0], watcher, seed=1), watch(envs[1], watcher, seed=2)
    assert len(one) == len(other) > 4 * ROUNDS
    assert all(map(same, one, other))
    assert sum(it["soldiers_dealt"] for it in one) > 0
    happened = {event["type"] for event in envs[1].battle(0).events()}
    assert {"arrived", "terrain_changed", "edited", "said", "destroyed"} <= happened


@pytest.mark.parametrize("opponent", ["random", "greedy"])
@pytest.mark.parametrize("watcher", [1, 2])
def test_a_built_in_opponents_reserves_change_no_space_or_observation(watcher, opponent):
    scenarios = twins(watcher, reserves=8)
    for scenario in scenarios:
        # Without the unit on the islet, all that the opponent does is unseen.
        scenario["units"].remove(unit("archer", 4, 5, 3 - watcher))
    envs = [knights.VectorEnv(1, it, opponent=opponent, player=watcher) for it in scenarios]
    assert envs[0].observation_space == envs[1].observation_space
    one, other = watch(envs[0], watcher, seed=1), watch(envs[1], watcher, seed=2)
    assert len(one) == len(other) > 4 * ROUNDS
    assert all(map(same, one, other))


@pytest.mark.parametrize("turn_board", [False, True])
@pytest.mark.parametrize("watcher", [1, 2])
def test_a_referees_unseen_edits_change_nothing(watcher, turn_board):
    envs = [knights.env(it, seed=1, turn_board=turn_board) for it in twins(watcher, reserves=2)]
    agent, enemy, rng = f"player_{watcher}", f"player_{3 - watcher}", random.Random(1)
    while envs[0].battle.view(watcher)["turn"] < ROUNDS:
        for env in envs:
            while env.agent_selection == enemy:
                env.step(unseen_action(env.encoder, env.observe(enemy)["action_mask"], rng))
        envs[0].battle.edit({"type": "set", "unit": "mage 14 1", "morale": rng.randint(50, 99)})
        (one, *rest), (other, *other_rest) = (env.last() for env in envs)
        assert same(one, other)
        assert rest == other_rest
        assert not same(*(env.observe(enemy) for env in envs))
        assert same(one, envs[1].encoder.observe(envs[1].battle.view(watcher).imagine(seed=3)))
        action = rng.choice(np.flatnonzero(envs[0].observe(agent)["action_mask"]))
        for env in envs:
            env.step(action)


def test_a_learner_whose_reserves_would_have_no_actions_is_refused():
    scenario = twins(1, reserves=6)[1]
    for make in (knights.env, lambda it: knights.VectorEnv(1, it, opponent=None)):
        with pytest.raises(HexgamesError, match="Give slots=9 or more"):
            make(scenario)


def test_a_reserve_takes_a_slot_after_the_others_once_it_arrives():
    units = [unit("mage", 0, 1, 1, reserve=True), unit("warrior", 0, 0, 1), unit("archer", 9, 0, 2)]
    arrival = {"when": {"type": "round", "round": 2}, "do": [{"type": "arrive", "unit": 1}]}
    env = knights.env({"board_size": [10, 2], "units": units, "triggers": [arrival]}, slots=2)
    for expected in ([[0, 0, 0]], [[0, 0, 0], [1, 1, 0]]):
        assert np.argwhere(env.observe("player_1")["observation"][-2:]).tolist() == expected
        assert len(env.encoder.legal_actions(env.battle)) == len(env.battle.legal_commands())
        env.step(0)
        env.step(0)
