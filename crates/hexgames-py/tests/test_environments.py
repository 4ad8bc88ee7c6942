import copy
import json
import pickle
import random

import gymnasium
import numpy as np
import pytest
from battles import same, unit
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test

from hexgames import HexgamesError, HexgamesWarning, knights

WAYS = ["east", "north_east", "north_west", "west", "south_west", "south_east"]


def seed_of(battle):
    return int(json.loads(battle.to_json())["dice"]["seed"])


@pytest.mark.filterwarnings(
    "ignore:Observation",
    "ignore:options. there are none",
    "ignore:Action mask numpy array is all zeros",
)
@pytest.mark.parametrize("name", knights.shipped())
def test_pettingzoos_own_tests_pass(name):
    api_test(knights.env(name), num_cycles=300)
    api_test(knights.env(name, max_rounds=2), num_cycles=300)
    seed_test(lambda: knights.env(name), num_cycles=100)


def documented_index(command, view):
    """The index that docs/formats/knights-arrays.md gives a command."""
    if command["type"] == "end_turn":
        return 0
    width, height = view["board_size"]
    hexes, units = width * height, {it["id"]: it for it in view["units"]}
    army = [it["id"] for it in view["roster"] if it["player"] == view["player"]]
    start = 1 + army.index(command["unit"]) * (hexes + 13)
    castles = {it["id"]: it for it in view["castles"]}
    at = command.get("to") or units.get(command.get("target")) or castles.get(command.get("castle"))
    match command["type"]:
        case "breakaway":
            return start + hexes + 12
        case "rotate":
            return start + hexes + 6 + WAYS.index(command["facing"])
        case "charge":
            own = units[command["unit"]]
            across = 2 * (at["x"] - own["x"]) + at["y"] % 2 - own["y"] % 2
            steps = [(2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1)]
            return start + hexes + steps.index((across, at["y"] - own["y"]))
    return start + at["y"] * width + at["x"]


def test_masks_are_the_legal_commands():
    kinds, rng = set(), random.Random(1)
    for name in knights.shipped():
        env, greedy = knights.env(name, seed=1, max_rounds=6), knights.Ai("greedy")
        while not env.battle.outcome:
            legal, view = env.battle.legal_commands(), env.battle.view(env.battle.current_player)
            indices = [documented_index(command, view) for command in legal]
            mask = env.observe(env.agent_selection)["action_mask"]
            assert sorted(indices) == np.flatnonzero(mask).tolist()
            assert not env.observe(f"player_{3 - view['player']}")["action_mask"].any()
            one_of_each = {it[0]["type"]: it for it in zip(legal, indices, strict=True)}
            for kind, (command, index) in one_of_each.items():
                assert (env.command(index), env.action(command)) == (command, index)
                kinds.add(kind)
            chosen = greedy(view) if rng.random() < 0.8 else rng.choice(legal)
            env.step(env.action(chosen))
    assert len(kinds) == 10


def test_the_planes_show_the_view():
    greedy, used = knights.Ai("greedy"), set()
    for name in knights.shipped():
        env = knights.env(name, max_rounds=12, seed=1)
        while not env.battle.outcome:
            view = env.battle.view(env.battle.current_player)
            arrays = env.observe(env.agent_selection)["observation"] / 255
            planes = dict(zip(env.planes, arrays, strict=True))
            used |= {name for name, plane in planes.items() if plane.any()}
            check_planes(planes, view)
            env.step(env.action(greedy(view)))
    assert {name for name in env.planes if ":" not in name} <= used


def check_planes(planes, view):
    for name, plane in planes.items():
        if name.startswith("terrain:"):
            assert np.array_equal(plane, np.array(view["terrain"]) == name[8:])
    for name in ("visible", "partial"):
        assert np.array_equal(planes[name], np.array(view["visibility"]) == name)
    assert np.argwhere(planes["contact"]).tolist() == [[c["y"], c["x"]] for c in view["contacts"]]
    fielded = [it for it in view["units"] if it["garrison"] is None]
    assert planes["own"].sum() + planes["enemy"].sum() == len(fielded)
    army = [it["id"] for it in view["roster"] if it["player"] == view["player"]]
    for it in fielded:
        at = it["y"], it["x"]
        side = ["own", f"unit:{army.index(it['id'])}"] if it["id"] in army else ["enemy"]
        for name in (*side, f"type:{it['type']}", f"facing:{it['facing']}"):
            assert planes[name][at] == 1
        assert planes["soldiers"][at] == pytest.approx(
            it["soldiers"] / it["max_soldiers"], abs=0.004
        )
        assert planes["morale"][at] == pytest.approx(it["morale"] / 100, abs=0.004)
        assert planes["has_acted"][at] == it["has_acted"]


def test_the_end_gives_each_agent_its_reward():
    env, greedy, rewards = knights.env("charge", seed=1), knights.Ai("greedy"), {}
    for agent in env.agent_iter():
        _, rewards[agent], is_over, _, info = env.last()
        is_fighting = not is_over and agent == "player_2"
        env.step(env.action(greedy.choose(env.battle)) if is_fighting else None if is_over else 0)
    assert rewards == {"player_1": -1, "player_2": 1}
    assert info["outcome"]["winner"] == 2


def test_an_environment_is_copied_and_pickled_with_its_rules():
    env = knights.env(knights.Scenario("siege", {"castle": {"health": 7}}), seed=1, max_rounds=3)
    env.step(0)
    for other in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert same(other.observe("player_2"), env.observe("player_2"))
        other.reset(seed=1)
        other.step(0)
        assert other.battle == env.battle


@pytest.mark.parametrize(("opponent", "player"), [("random", 1), ("greedy", 2)])
def test_a_vector_is_its_battles_played_one_by_one(opponent, player):
    count, agent = 3, f"player_{player}"
    vector = knights.VectorEnv(
        count, "charge", opponent=opponent, player=player, seed=10, max_rounds=3
    )
    singles = [knights.env("charge", seed=10 + index, max_rounds=3) for index in range(count)]
    envs, rng, ends = RecordEpisodeStatistics(vector), random.Random(1), []
    observations, rewards, ended = envs.reset()[0], [0] * count, [False] * count
    for _ in range(120):
        assert observations in envs.observation_space
        actions = [rng.choice(np.flatnonzero(mask)) for mask in observations["action_mask"]]
        for index, env in enumerate(singles):
            ai = knights.Ai(opponent, seed_of(env.battle))
            while env.agent_selection != agent and not env.battle.outcome:
                env.step(env.action(ai.choose(env.battle)))
            assert vector.battle(index) == env.battle
            expected = env.observe(agent)
            expected["action_mask"][0] = 1
            assert same({key: it[index] for key, it in observations.items()}, expected)
            assert (rewards[index], ended[index]) == (env.rewards[agent], env.terminations[agent])
            if ended[index]:
                ends.append(rewards[index])
                env.reset(seed=seed_of(env.battle) + count)
            else:
                env.step(actions[index])
        observations, rewards, ended, _, _ = envs.step(np.array(actions))
    assert len(ends) == envs.episode_count - sum(ended) >= count
    assert any(ends)


def test_a_battle_that_is_lost_before_the_first_command_still_ends_in_a_step():
    units = [unit("cavalry", 0, 0, 1), unit("mage", 1, 0, 2, health=1)]
    envs = knights.VectorEnv(1, {"board_size": [4, 4], "units": units}, player=2)
    assert np.flatnonzero(envs.reset()[0]["action_mask"]).tolist() == [0]
    assert [envs.step([0])[1].item() for _ in range(4)] == [-1, 0, -1, 0]


def test_a_masked_action_changes_no_battle():
    envs = knights.VectorEnv(2)
    masked = np.argmin(envs.reset()[0]["action_mask"][1])
    before = envs.battle(0)
    with pytest.raises(HexgamesError, match=r"\$\[1\]: actions: \d+ is not legal"):
        envs.step([0, masked])
    assert envs.battle(0) == before


def test_a_reset_takes_fresh_seeds_unless_it_is_given_one():
    envs, seeds = knights.VectorEnv(2, seed=5), []
    for seed in (None, None, 5):
        envs.reset(seed=seed)
        seeds += [seed_of(envs.battle(index)) for index in (0, 1)]
    assert seeds == [5, 6, 7, 8, 5, 6]


def test_copies_of_an_unseeded_environment_roll_their_own_dice():
    env, envs = knights.env(), knights.VectorEnv(1)
    seeds = {env.battle.seed}
    for single in (env, pickle.loads(pickle.dumps(env))):
        single.reset()
        envs.reset()
        seeds |= {single.battle.seed, envs.battle(0).seed}
    assert len(seeds) == 5


@pytest.mark.parametrize("make", [knights.env, lambda: knights.VectorEnv(1)])
def test_an_unknown_option_warns_at_the_callers_line(make):
    with pytest.warns(HexgamesWarning, match="ignores 'scenario'") as warned:
        make().reset(options={"scenario": "siege"})
    assert warned[0].filename == __file__


def test_a_heal_has_the_action_of_its_friends_hex():
    rules = {"unit_types": {"monk": {"base": "mage", "heals": {"soldiers": 5}}}}
    units = [unit("monk", 0, 0, 1), unit("warrior", 1, 0, 1, soldiers=9), unit("archer", 5, 0, 2)]
    env = knights.env({"rules": rules, "terrain": {"rows": [". . . . . ."]}, "units": units})
    assert env.observe("player_1")["action_mask"][2]
    assert env.command(2) == {"type": "heal", "unit": 1, "target": 2}


def test_every_render_mode_draws_the_board(capsys):
    render_test(lambda render_mode: knights.env("siege", seed=1, render_mode=render_mode))
    units = [unit("archer", 0, 0, 1), unit("mage", 2, 1, 2)]
    small = {"name": "Lane", "terrain": {"rows": [". f .", ". . ."]}, "units": units}
    text = 'Battle "Lane", round 1: player 1 to move\n A1  f   .\n   .   .   m2\n'
    assert knights.env(small, render_mode="ansi").render() == text
    envs = knights.VectorEnv(2, small, render_mode="ansi")
    envs.reset()
    assert envs.render() == (text, text)
    capsys.readouterr()
    knights.Env(small, render_mode="human").reset()
    assert capsys.readouterr().out == text + "\n"
    frame = knights.env(small, render_mode="rgb_array").render().astype(int)
    assert frame.shape == (112, 194, 3)
    bluer = frame[..., 2] - frame[..., 0]
    assert bluer[:64, :56].max() > 80
    assert bluer[48:, 138:].min() < -80


def test_the_frames_of_a_battle_have_one_size():
    env, greedy = knights.env("charge", seed=1, render_mode="rgb_array"), knights.Ai("greedy")
    first = env.render()
    while not env.battle.outcome:
        env.step(env.action(greedy.choose(env.battle)))
    last = env.render()
    assert first.shape == last.shape
    assert not np.array_equal(first, last)


@pytest.mark.filterwarnings("ignore:action. it is masked", "ignore:options. there are none")
def test_gymnasiums_own_test_passes():
    check_env(gymnasium.make("hexgames/Knights-v0", scenario="charge").unwrapped)


def test_the_single_environment_is_a_row_of_a_vector():
    options = {"scenario": "mirrored", "opponent": "random", "player": 2, "max_rounds": 2}
    env, envs = gymnasium.make("hexgames/Knights-v0", **options), knights.VectorEnv(1, **options)
    (planes, info), (rows, _) = env.reset(seed=4), envs.reset(seed=4)
    rng, ended = random.Random(1), False
    while not ended:
        assert np.allclose(planes * 255, rows["observation"][0])
        assert np.array_equal(env.get_wrapper_attr("action_masks")(), rows["action_mask"][0])
        action = rng.choice(np.flatnonzero(info["action_mask"]))
        planes, reward, ended, _, info = env.step(action)
        rows, rewards, are_over, _, infos = envs.step([action])
        assert (reward, ended, info["rewards"]) == (*rewards, *are_over, *infos["rewards"].tolist())
    with pytest.raises(HexgamesError, match="call reset"):
        env.step(0)
    env.reset()
    assert env.unwrapped.battle.seed == 5


def test_a_masked_action_ends_the_single_environments_turn_and_warns():
    env = knights.Env(opponent="random", seed=1)
    env.reset()
    with pytest.warns(HexgamesWarning, match="masked"):
        env.step(np.argmin(env.action_masks()))
    assert env.battle.history()[0] == {"player": 1, "command": {"type": "end_turn"}}
