import copy
import json
import pickle

import pytest

from hexgames import HexgamesError, knights

END = {"type": "end_turn"}
STOUT = {"classes": {"warrior": {"soldiers": 500}}}


def test_a_battle_answers_as_serve_does(command):
    battle = knights.Battle(scenario=None, seed=1)
    move = battle.legal_commands()[0]
    where = {"unit": move["unit"], "to": move["to"]}
    asked = [
        ({"op": "legal"}, "commands", battle.legal_commands()),
        ({"op": "route", **where}, "route", battle.route(**where)),
        ({"op": "do", "command": move}, "events", battle.submit(move)),
        ({"op": "view", "player": 2}, "view", battle.view(2)),
        ({"op": "state"}, "state", battle.state()),
    ]
    requests = "".join(json.dumps(request) + "\n" for request, _, _ in asked)
    replies = command("knights-tactics serve --seed 1", stdin=requests).splitlines()
    for (_, key, answer), reply in zip(asked, replies, strict=True):
        assert json.loads(reply)[key] == answer
    assert battle.undo() == move
    assert battle == knights.Battle(seed=1)


@pytest.mark.parametrize("players", [(), ("greedy", knights.Ai("greedy", 7))])
def test_a_played_battle_is_the_commands(command, players):
    battle = knights.Battle(seed=7)
    assert battle.play_out(*players) == battle.outcome
    battle.set_seats("greedy", "greedy")
    assert battle.to_json() == command("knights-tactics run --seed 7 --save -")


def test_a_tournament_is_the_commands(command):
    expected = command("knights-tactics tournament --a greedy --b random --seeds 0..3 --json")
    assert knights.tournament("greedy", "random", range(4)) == json.loads(expected)


def test_a_bot_sees_its_own_view_and_plays_as_it_chooses():
    greedy, seen = knights.Ai("greedy", 3), set()

    def bot(view):
        seen.add((view["player"], view["current_player"]))
        return greedy(view)

    games = {"seeds": range(3, 4), "scenario": "charge", "max_rounds": 5}
    standings = knights.tournament(bot, "random", **games)
    assert standings == knights.tournament("greedy", "random", **games)
    assert seen == {(1, 1), (2, 2)}


def test_a_bots_faults_reach_its_author():
    with pytest.raises(ZeroDivisionError):
        knights.tournament("greedy", lambda _: 1 / 0, range(100))
    with pytest.raises(HexgamesError, match="with seed 5, player 1's AI tried to break away"):
        knights.tournament(lambda _: {"type": "breakaway", "unit": 99}, "greedy", range(5, 9))
    with pytest.raises(HexgamesError, match=r"\$\.unit"):
        knights.Battle().play_turn(lambda _: {"type": "breakaway", "unit": []})


def test_a_view_answers_as_its_battle_did():
    battle, greedy = knights.Battle("charge", 1), knights.Ai("greedy")
    while not (attacks := [it for it in battle.legal_commands() if it["type"] == "attack"]):
        battle.submit(greedy.choose(battle))
    view, forecast = battle.view(battle.current_player), battle.forecast(attacks[0])
    commands, picture = battle.legal_commands(), battle.to_svg(battle.current_player)
    blow = next(it for it in battle.submit(attacks[0]) if it["type"] == "attacked")
    assert blow["casualties"] == forecast["blow"]["casualties"]
    assert (view.legal_commands(), view.forecast(attacks[0])) == (commands, forecast)
    assert view._repr_svg_() == picture
    assert pickle.loads(pickle.dumps(view)) == json.loads(json.dumps(view)) == view


def test_an_imagined_state_agrees_with_the_view_and_hides_the_truth():
    battle = knights.Battle()
    state = battle.imagine(1, seed=7)
    assert state == battle.view(1).imagine(7) != battle.imagine(1, seed=8)
    assert state.legal_commands() == battle.legal_commands()
    assert state.state()["units"] != battle.state()["units"]
    other = copy.deepcopy(state)
    other.apply(END)
    assert (state.current_player, other.current_player) == (1, 2)


def test_a_refused_command_has_its_code_and_changes_nothing():
    battle = knights.Battle()
    with pytest.raises(HexgamesError) as raised:
        battle.submit({"type": "attack", "unit": 1, "target": 9})
    assert raised.value.code == "no_such_target"
    assert battle == knights.Battle(seed=battle.seed) != knights.Battle()


@pytest.mark.parametrize("name", knights.shipped())
def test_copies_go_on_by_themselves(name):
    scenario = knights.Scenario(name, rules=STOUT)
    assert pickle.loads(pickle.dumps(scenario)) == scenario != knights.Scenario(name)
    battle = knights.Battle(scenario, seed=2**64 - 1)
    battle.play_turn("random")
    for other in (copy.copy(battle), copy.deepcopy(battle), pickle.loads(pickle.dumps(battle))):
        assert other == battle
        other.undo()
        assert other != battle


def test_a_save_keeps_its_seats(command):
    battle = knights.Battle.from_json(command("knights-tactics run --seed 7 --p2 random --save -"))
    assert pickle.loads(pickle.dumps(battle)).seats == battle.seats == ["greedy", "random"]
