import copy
import json
import pickle

from hexgames import eclipse


def test_a_game_goes_as_with_the_command(command):
    galaxy = eclipse.Galaxy({"players": 4}, seed=1)
    start = command("eclipse-map new --players 4 --seed 1")
    assert galaxy.to_json() == start
    actions = galaxy.legal_actions(1)
    assert actions == json.loads(command("eclipse-map actions - --player 1", stdin=start))
    assert galaxy.apply(actions[0])["drawn"] == galaxy.view()["hand"]["tiles"]
    after = command("eclipse-map apply - --action", json.dumps(actions[0]), stdin=start)
    assert galaxy.to_json() == after
    assert galaxy.view() == json.loads(command("eclipse-map view -", stdin=after))
    assert (galaxy.undo(), galaxy.undo(), galaxy.can_undo) == (actions[0], None, False)
    assert galaxy.to_json() == start


def test_an_explored_galaxy_is_the_commands(command):
    galaxy = eclipse.Galaxy({"players": 3}, seed=7)
    galaxy.simulate(7)
    file = command("eclipse-map simulate --players 3 --seed 7")
    assert galaxy.to_json() == file
    assert galaxy.tally() == json.loads(command("eclipse-map tally - --json", stdin=file))
    assert galaxy._repr_svg_() == command("eclipse-map render -", stdin=file)


def test_odds_reach_and_deals_follow_the_view():
    galaxy = eclipse.Galaxy({"players": 2}, seed=1)
    zone = galaxy.explorable_zones(1)[0]["cell"]
    dealt = galaxy.deal(9)
    assert dealt != galaxy
    assert dealt.view() == galaxy.view()
    assert dealt.explore_odds(1, zone) == galaxy.explore_odds(1, zone)
    home = next(it for it in galaxy.view()["sectors"] if it["owner"] == 1)
    galaxy.simulate()
    arrivals = galaxy.reach(1, {"q": home["q"], "r": home["r"]}, moves=1)
    assert {it["moves"] for it in arrivals} - {0} == {1}
    assert all(it["route"][-1] == it["cell"] for it in arrivals)


def test_copies_go_on_by_themselves():
    galaxy = eclipse.Galaxy({"edition": eclipse.choices()[-1]["edition"]})
    galaxy.apply(galaxy.legal_actions(1)[0])
    for other in (copy.copy(galaxy), copy.deepcopy(galaxy), pickle.loads(pickle.dumps(galaxy))):
        assert other == galaxy
        other.undo()
        assert other != galaxy


def test_a_galaxy_takes_a_seed_from_the_system_and_tells_it():
    galaxy = eclipse.Galaxy()
    assert eclipse.Galaxy() != galaxy == eclipse.Galaxy(seed=galaxy.seed)


def bot(view, player):
    """Explores where a tile is likeliest to fit, and takes what it can. None when it cannot."""
    plays = view.legal_actions(player)
    if view["hand"]:
        return max(plays, key=lambda play: (play["type"] == "place", play.get("disc", False)))
    odds = [(view.explore_odds(player, it["zone"]), it) for it in plays if it["type"] == "explore"]
    fitting = [(it["placeable"]["value"], play) for it, play in odds if it["placeable"]["value"]]
    return max(fitting, key=lambda it: it[0])[1] if fitting else None


def test_a_bot_plays_a_game_from_views_alone():
    galaxy, passes = eclipse.Galaxy({"players": 3}, seed=2), 0
    for player in [1, 2, 3] * 40:
        while play := bot(view := pickle.loads(pickle.dumps(galaxy.view())), player):
            view.check(play)
            galaxy.apply(play)
            if view["hand"]:
                break
        passes = 0 if play else passes + 1
        if passes == 3:
            break
    assert passes == 3
    assert len(view["sectors"]) > 15
    assert view == json.loads(view.to_json()) == eclipse.View.from_json(dict(view))
    assert view.deal(1).view() == view
