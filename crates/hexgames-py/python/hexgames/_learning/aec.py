"""The PettingZoo environment."""

from typing import Any, Literal, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv

from .._core import Battle, Encoding, Scenario
from .._errors import invalid, warn_of_options
from .._types import Contents, Json, Source
from .arrays import Observation, observation, observation_space

PLAYERS = {"player_1": 1, "player_2": 2}


class env(AECEnv[str, Observation, SupportsIndex | None]):
    """A battle between `player_1` and `player_2`, as a PettingZoo AEC environment.

    A step is one command, so an agent keeps the move until it ends its turn with action 0. The
    winner's reward is 1 and the loser's -1. A battle is decided after `max_rounds`, which by
    default is the scenario's limit, or 100. `seed` is that of the first battle; each `reset()`
    without one takes the next. Until a seed is given, each comes from the system. `battle.seed`
    tells it.
    """

    __module__ = "hexgames.knights"

    metadata = {  # noqa: RUF012
        "name": "knights_v0",
        "render_modes": ["svg"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: Scenario | Source | None = None,
        *,
        seed: int | None = None,
        max_rounds: int | None = None,
        render_mode: Literal["svg"] | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if not isinstance(render_mode, str | None) or render_mode not in (None, "svg"):
            raise invalid("unknown_name", 'render_mode: expected "svg" or None')
        self.render_mode = render_mode
        self._encoding = Encoding(scenario, max_rounds)
        self.possible_agents = list(PLAYERS)
        self.observation_spaces = {it: observation_space(self._encoding) for it in PLAYERS}
        self.action_spaces = {it: spaces.Discrete(self._encoding.action_count) for it in PLAYERS}
        self._start(seed)
        self._seed = None if seed is None else self._battle.seed

    @property
    def planes(self) -> list[str]:
        """The name of each plane of an observation."""
        return self._encoding.planes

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
        buffers = self._encoding.observe(self._battle, self._player(agent))
        return observation(self._encoding, buffers)

    def step(self, action: SupportsIndex | None) -> None:
        """Carries out a command. An action whose mask is 0 raises, and changes nothing."""
        if not self.agents:
            raise invalid("unused", "action: the battle is over; call reset()")
        if self.terminations[self.agent_selection]:
            if action is not None:
                raise invalid("unused", "action: the battle is over, so it must be None")
            self._was_dead_step(action)
            return
        self._encoding.step(self._battle, action)
        self.agent_selection = self.possible_agents[self._battle.current_player - 1]
        if outcome := self._battle.outcome:
            for agent, player in PLAYERS.items():
                self.rewards[agent] = {None: 0, player: 1}.get(outcome["winner"], -1)
                self.terminations[agent] = True
                self.infos[agent] = {"outcome": outcome}
            self._accumulate_rewards()

    def command(self, action: SupportsIndex) -> Json:
        """The command that a legal action stands for now."""
        return self._encoding.command(self._battle, action)

    def action(self, command: Contents) -> int:
        """The action that stands for a legal command now."""
        return self._encoding.action(self._battle, command)

    def render(self) -> str | None:
        """With the mode `svg`, the referee's picture of the board."""
        return self._battle.to_svg() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _player(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in PLAYERS:
            raise invalid("unknown_name", 'agent: expected "player_1" or "player_2"')
        return PLAYERS[agent]

    def _start(self, seed: int | None) -> None:
        self._battle = self._encoding.start(seed)
        self.agents = list(PLAYERS)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(PLAYERS, 0)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0)
        self.terminations = dict.fromkeys(PLAYERS, False)
        self.truncations = dict.fromkeys(PLAYERS, False)
        self.infos = {agent: {} for agent in PLAYERS}
        vars(self).pop("_skip_agent_selection", None)
