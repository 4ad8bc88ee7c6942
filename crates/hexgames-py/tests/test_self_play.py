import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from battles import any_legal, row, same, unit
from gymnasium.wrappers.vector import DictInfoToList

from hexgames import HexgamesError, knights

DAMAGE = ("soldiers_dealt", "soldiers_lost", "castle_dealt", "castle_lost")


def play(envs, observation, steps):
    """All that some random steps give."""
    rng, results = random.Random(1), []
    for _ in range(steps):
        observation, *rest, info = envs.step(any_legal(observation, rng))
        results.append({**observation, **info, "rest": rest})
    return results


@pytest.mark.parametrize("turn_board", [False, True])
def test_self_play_is_the_aec_game_and_reports_the_battles_losses(turn_board):
    options = {"seed": 3, "max_rounds": 25, "turn_board": turn_board}
    envs = knights.VectorEnv(1, "mirrored", opponent=None, **options)
    env, greedy = knights.env("mirrored", **options), knights.Ai("greedy")
    opening, (observation, info) = env.battle.state(), envs.reset()
    lost, told, ended = Counter(), Counter(), [False]
    while not ended[0]:
        assert env.agent_selection == f"player_{info['player'][0]}"
        assert same(row(observation, 0), env.last()[0])
        told.update({(env.agent_selection, key): env.last()[4][key] for key in DAMAGE})
        action, actor = env.action(greedy.choose(env.battle)), info["player"][0]
        env.step(action)
        observation, rewards, ended, _, info = envs.step([action])
        player = info["player"][0]
        for kind in ("soldiers", "castle"):
            lost[player, kind] += info[f"{kind}_lost"][0]
            lost[3 - player, kind] += info[f"{kind}_dealt"][0]
    assert envs.battle(0) == env.battle
    assert info["rewards"].tolist() == [list(env.rewards.values())] != [[0, 0]]
    assert (player, rewards[0]) == (actor, env.rewards[f"player_{actor}"])
    for player, agent in enumerate(env.possible_agents, 1):
        told.update({(agent, key): env.infos[agent][key] for key in DAMAGE})
        for kind, things, figure in (
            ("soldiers", "units", "soldiers"),
            ("castle", "castles", "health"),
        ):
            before, after = (
                sum(it[figure] for it in state[things] if it["player"] == player)
                for state in (opening, env.battle.state())
            )
            assert lost[player, kind] == told[agent, f"{kind}_lost"] == before - after
            assert lost[3 - player, kind] == told[agent, f"{kind}_dealt"]


def test_info_counts_a_siege_and_the_opponents_turn():
    units = [unit("warrior", 0, 0, 1), unit("archer", 2, 0, 2)]
    scenario = {"board_size": [4, 2], "units": units, "castles": [{"x": 1, "y": 0, "player": 2}]}
    envs, env = DictInfoToList(knights.VectorEnv(1, scenario)), knights.env(scenario)
    envs.reset()
    env.step(2)
    (info,), battle = envs.step([2])[4], env.battle
    assert info["castle_dealt"] == battle.events()[0]["damage"] > 0
    assert info["castle_dealt"] == env.infos["player_2"]["castle_lost"]
    (info,), events = envs.step([0])[4], envs.unwrapped.battle(0).events(1)
    blows = [it["casualties"] for it in events if it["type"] == "attacked" and it["target"] == 1]
    assert (info["castle_dealt"], info["soldiers_lost"]) == (0, sum(blows)) != (0, 0)


def test_on_a_turned_mirrored_board_both_players_have_the_same_game():
    env, rng = knights.env("mirrored", seed=5, turn_board=True), random.Random(1)
    second = env.planes.index("second_player")
    turns = []
    for agent in env.possible_agents:
        turns.append([])
        for step in range(6):
            observation = env.observe(agent)
            assert observation["observation"][second].all() == (agent == "player_2")
            observation["observation"][second] = 0
            # Rotations show that directions turn too, and bring nothing into sight.
            rotations = [it for it in env.battle.legal_commands() if it["type"] == "rotate"]
            action = turns[0][step][1] if turns[1:] else env.action(rng.choice(rotations))
            turns[-1].append((observation, action))
            env.step(action)
        env.step(0)
    assert all(same(one, other) for (one, _), (other, _) in zip(*turns, strict=True))


@pytest.mark.parametrize("name", ["charge", "siege", "convoy"])
def test_a_turned_board_has_the_same_commands(name):
    plain, turned = knights.Encoder(name), knights.Encoder(name, turn_board=True)
    battle, greedy, hexes = knights.Battle(name, 1), knights.Ai("greedy"), np.prod(plain.shape[1:])
    order = np.r_[hexes - 1 : -1 : -1, hexes + np.array([3, 4, 5, 0, 1, 2, 9, 10, 11, 6, 7, 8, 12])]
    while not battle.outcome and battle.view(1)["turn"] < 6:
        command = greedy.choose(battle)
        assert turned.command(battle, turned.action(battle, command)) == command
        one, other = plain.observe(battle), turned.observe(battle)
        if battle.current_player == 2:
            blocks = one["action_mask"][1:].reshape(plain.slots, -1)
            blocks[:] = blocks[:, order]
            facings = one["observation"][plain.planes.index("facing:east") :][:6]
            facings[:] = np.roll(facings, 3, axis=0)
            one["observation"] = one["observation"][:, ::-1, ::-1]
        assert same(one, other)
        battle.submit(command)


def test_mirrored_is_a_new_battlefield_for_each_seed():
    envs = knights.VectorEnv(2, "mirrored", opponent=None, seed=7, max_rounds=1)
    envs.reset()
    for _ in range(3):
        envs.step([0, 0])
    for index in (0, 1):
        battle = knights.Battle(knights.Scenario.mirrored(9 + index), 9 + index)
        assert envs.battle(index).state() == battle.state()
        assert envs.battle(index).view()["terrain"] == battle.view()["terrain"]


def lane(kind, count=1, width=6):
    units = [unit(kind, 0, y, 1) for y in range(count)] + [unit("archer", 5, 0, 2)]
    rules = {"unit_types": {kind: {"base": "mage"}}}
    return {"name": kind, "board_size": [width, 2], "rules": rules, "units": units}


def test_a_list_of_scenarios_shares_planes_by_name():
    envs = knights.VectorEnv(3, [lane("monk"), lane("druid", 2)], seed=0)
    planes = envs.reset()[0]["observation"]
    assert envs.planes[-4:] == ["type:monk", "type:druid", "unit:0", "unit:1"]
    counts = planes[:, -4:].sum((2, 3)) / 255
    assert counts.tolist() == [[1, 0, 1, 0], [0, 2, 1, 1], [1, 0, 1, 0]]


@pytest.mark.parametrize(
    ("scenarios", "message"),
    [
        ([], "the list is empty"),
        ([lane("monk"), lane("monk", width=7)], r"\$\[1\]: scenario: its board is 7.2"),
        (["siege", {"units": 3}], r"in scenario\[1\]"),
    ],
)
def test_a_faulty_list_of_scenarios_is_refused(scenarios, message):
    with pytest.raises(HexgamesError, match=message):
        knights.VectorEnv(1, scenarios)


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        (lane("monk", width=7), "its board is 7.2"),
        (lane("monk", 2), "its army has 2 units"),
        (lane("druid"), 'no plane for the type "druid"'),
    ],
)
def test_an_encoder_refuses_a_view_that_does_not_fit(scenario, message):
    with pytest.raises(HexgamesError, match=message):
        knights.Encoder(lane("monk")).observe(knights.Battle(scenario).view(1))


@pytest.mark.parametrize("opponent", [None, "random", "greedy"])
def test_threads_change_no_result(opponent):
    results = []
    for threads in (1, 2, 5):
        options = {"opponent": opponent, "seed": 1, "max_rounds": 1, "threads": threads}
        envs = knights.VectorEnv(23, "mirrored", **options)
        results.append(play(envs, envs.reset()[0], 40))
    assert any(it["rest"][1].any() for it in results[0])
    assert all(same(a, b) and same(a, c) for a, b, c in zip(*results, strict=True))


@pytest.mark.parametrize("scenario", ["mirrored", [lane("monk"), lane("druid", 2)]])
@pytest.mark.parametrize(("opponent", "player"), [(None, 1), ("search:50", 2)])
def test_a_pickled_vector_goes_on_alike(scenario, opponent, player):
    options = {"opponent": opponent, "player": player, "seed": 1, "max_rounds": 2, "slots": 9}
    envs = pickle.loads(pickle.dumps(knights.VectorEnv(6, scenario, turn_board=True, **options)))
    observation = envs.reset()[0]
    for _ in range(4):
        other = pickle.loads(pickle.dumps(envs))
        ours, theirs = play(envs, observation, 13), play(other, observation, 13)
        assert all(map(same, ours, theirs))
        observation = ours[-1]


def test_single_environments_and_players_are_copied_and_pickled():
    env, ai = knights.Env("mirrored", seed=1, turn_board=True, player=2), knights.Ai("random", 9)
    env.reset()
    for other in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert other.battle == env.battle
        assert same(other.encoder.observe(env.battle), env.encoder.observe(env.battle))
    battles = [knights.Battle(seed=1) for _ in range(3)]
    players = (ai, pickle.loads(pickle.dumps(ai)), knights.Ai("random", 8))
    for battle, player in zip(battles, players, strict=True):
        battle.play_turn(player)
    assert battles[0] == battles[1] != battles[2]


def test_a_reset_takes_a_seed_for_each_battle_and_a_mask():
    envs = knights.VectorEnv(3, opponent=None)

    def after_reset(**given):
        envs.reset(**given)
        envs.step([0, 0, 0])
        return [(envs.battle(it).seed, len(envs.battle(it).history())) for it in range(3)]

    with pytest.raises(HexgamesError, match="for every battle first"):
        envs.reset(reset_mask=[True, False, True])
    assert after_reset(seed=[30, 10, 20]) == [(30, 1), (10, 1), (20, 1)]
    mask = {"reset_mask": np.array([False, True, False])}
    assert after_reset(options=mask) == [(30, 2), (13, 1), (20, 2)]
    assert after_reset(seed=np.array([1, 2, 3]), **mask) == [(30, 3), (2, 1), (20, 3)]
    assert after_reset(seed=[None, 5, None]) == [(31, 1), (5, 1), (33, 1)]
    with pytest.raises(HexgamesError, match="seed: expected 3 of them, found 2"):
        envs.reset(seed=[1, 2])


def test_a_policy_plays_a_tournament_as_it_plays_the_environment():
    envs = knights.VectorEnv(
        1, "mirrored", opponent="random", player=2, turn_board=True, max_rounds=3
    )
    encoder, seen = envs.encoder, []

    def policy(observation):
        legal = np.flatnonzero(observation["action_mask"])
        return legal[observation["observation"].sum() % len(legal)]

    def bot(view):
        if view["player"] == 2:
            seen.append(encoder.observe(view))
        return encoder.command(view, policy(encoder.observe(view)))

    assert knights.tournament(bot, "random", range(6, 7), max_rounds=3)["games"] == 2
    observation = envs.reset(seed=6)[0]
    for expected in seen:
        assert same(row(observation, 0), expected)
        observation, _, ended, _, _ = envs.step([policy(expected)])
    assert ended[0]


def test_an_imagined_state_gives_views_and_takes_actions():
    encoder, rng = knights.Encoder(turn_board=True), random.Random(1)
    state = knights.Battle(seed=1).view(1).imagine(seed=2)
    twin, movers = state.copy(), set()
    for _ in range(60):
        view, legal = state.view(state.current_player), encoder.legal_actions(state)
        assert same(encoder.observe(view), encoder.observe(state))
        assert sorted(legal) == np.flatnonzero(encoder.observe(view)["action_mask"]).tolist()
        place = rng.randrange(len(legal))
        encoder.apply(state, legal[place])
        twin.apply(twin.legal_commands()[place])
        assert state == twin
        movers.add(view["player"])
    assert movers == {1, 2}
