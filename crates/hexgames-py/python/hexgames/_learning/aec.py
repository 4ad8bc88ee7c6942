"""The PettingZoo environment."""

from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv

from .._core import Battle, Encoder, Scenarios
from .._errors import invalid, warn_of_options
from .._types import Contents, Json
from .arrays import Observation, Played, observation_space
from .rendering import METADATA, Frame, RenderMode, checked, draw

PLAYERS = {"player_1": 1, "player_2": 2}
DAMAGE = ("soldiers_dealt", "castle_dealt", "soldiers_lost", "castle_lost")


class env(AECEnv[str, Observation, SupportsIndex | None]):
    """A battle between `player_1` and `player_2`, as a PettingZoo AEC environment.

    A step is one command, so an agent keeps the move until it ends its turn with action 0. The
    winner's reward is 1 and the loser's -1. A battle is decided after `max_rounds`, which by
    default is the scenario's limit, or 100. `seed` is that of the first battle; each `reset()`
    without one takes the next. Until a seed is given, each comes from the system. `battle.seed`
    tells it. An agent's `info` has the damage that it has dealt and taken since its last action
    began. `scenario`, `turn_board` and `slots` are as for `VectorEnv`.
    """

    __module__ = "hexgames.knights"

    metadata = {**METADATA, "name": "knights_v0", "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        scenario: Played = None,
        *,
        seed: int | None = None,
        max_rounds: int | None = None,
        turn_board: bool = False,
        slots: int | None = None,
        render_mode: RenderMode | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.render_mode = checked(render_mode)
        self._scenarios = Scenarios(scenario, max_rounds)
        self.encoder = Encoder(self._scenarios, turn_board=turn_board, slots=slots)
        self.encoder._check_slots()
        self.possible_agents = list(PLAYERS)
        self.observation_spaces = {it: observation_space(self.encoder) for it in PLAYERS}
        self.action_spaces = {it: spaces.Discrete(self.encoder.action_count) for it in PLAYERS}
        self._start(seed)
        self._seed = None if seed is None else self._battle.seed

    @property
    def planes(self) -> list[str]:
        """The name of each plane of an observation."""
        return self.encoder.planes

    @property
    def battle(self) -> Battle:
        """The battle, to look at or to save. Give its commands only through `step`."""
        return self._battle

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        self._player(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        self._player(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        warn_of_options(options)
        seed = self._seed if seed is None else seed
        self._start(seed)
        self._seed = None if seed is None else (self._battle.seed + 1) % 2**64

    def observe(self, agent: str) -> Observation:
        """What an agent knows, and its legal actions, of which it has none out of its turn."""
        return self.encoder.observe(self._battle, self._player(agent))

    def step(self, action: SupportsIndex | None) -> None:
        """Carries out a command. An action whose mask is 0 raises, and changes nothing."""
        if not self.agents:
            raise invalid("unused", "action: the battle is over; call reset()")
        if self.terminations[self.agent_selection]:
            if action is not None:
                raise invalid("unused", "action: the battle is over, so it must be None")
            self._was_dead_step(action)
            return
        self._count(self.encoder._step(self._battle, action))
        self.agent_selection = self.possible_agents[self._battle.current_player - 1]
        if outcome := self._battle.outcome:
            for agent, player in PLAYERS.items():
                self.rewards[agent] = {None: 0, player: 1}.get(outcome["winner"], -1)
                self.terminations[agent] = True
                self.infos[agent] = {**self.infos[agent], "outcome": outcome}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def command(self, action: SupportsIndex) -> Json:
        """The command that a legal action stands for now."""
        return self.encoder.command(self._battle, action)

    def action(self, command: Contents) -> int:
        """The action that stands for a legal command now."""
        return self.encoder.action(self._battle, command)

    def render(self) -> Frame:
        """The whole board, with no fog."""
        return draw(self._battle, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _player(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in PLAYERS:
            raise invalid("unknown_name", 'agent: expected "player_1" or "player_2"')
        return PLAYERS[agent]

    def _count(self, losses: list[list[int]]) -> None:
        """Adds each side's losses in the last step to both agents' `info`."""
        self.infos[self.agent_selection] = dict.fromkeys(DAMAGE, 0)
        if losses != [[0, 0], [0, 0]]:
            for agent, player in PLAYERS.items():
                info, added = self.infos[agent], losses[2 - player] + losses[player - 1]
                self.infos[agent] = {key: info[key] + added[at] for at, key in enumerate(DAMAGE)}

    def _start(self, seed: int | None) -> None:
        self._battle = self._scenarios.start(seed)
        self.agents = list(PLAYERS)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(PLAYERS, 0)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0)
        self.terminations = dict.fromkeys(PLAYERS, False)
        self.truncations = dict.fromkeys(PLAYERS, False)
        self.infos = {agent: dict.fromkeys(DAMAGE, 0) for agent in PLAYERS}
        vars(self).pop("_skip_agent_selection", None)
