"""Trains a policy by self-play on mirrored battlefields, and enters it in tournaments.

pip install "./crates/hexgames-py[rl]" sb3-contrib
python crates/hexgames-py/examples/train.py [STEPS]
"""

import sys
from time import process_time
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Box
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv
from torch import Tensor, nn

from hexgames import knights

ROUNDS = 15
ENVS = knights.VectorEnv(
    64, "mirrored", opponent=None, turn_board=True, max_rounds=ROUNDS, seed=1_000_000
)
ENCODER = ENVS.encoder
PLANES, HEIGHT, WIDTH = ENCODER.shape
SECOND_PLAYER = ENCODER.planes.index("second_player") * HEIGHT * WIDTH


def sign(flat_planes: Any) -> Any:
    """1 for the rows of player 1, and -1 for those of player 2."""
    return 1 - 2 * (flat_planes[..., SECOND_PLAYER] > 0)


class SelfPlay(VecEnv):
    """`ENVS` as the vector environment of Stable-Baselines3. Every reward is player 1's."""

    def __init__(self) -> None:
        planes = Box(0, 255, (PLANES * HEIGHT * WIDTH,), np.uint8)
        super().__init__(ENVS.num_envs, planes, ENVS.single_action_space)

    def flatten(self, observation: dict[str, NDArray[Any]]) -> NDArray[np.uint8]:
        self.masks = observation["action_mask"]
        return observation["observation"].reshape(self.num_envs, -1)

    def reset(self) -> NDArray[np.uint8]:
        return self.flatten(ENVS.reset()[0])

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observation, _, ended, _, info = ENVS.step(self.actions)
        soldiers = info["soldiers_dealt"] - info["soldiers_lost"]
        castle = info["castle_dealt"] - info["castle_lost"]
        shaping = np.where(info["player"] == 1, 1, -1) * (soldiers / 30 + castle / 200)
        if ended.any():
            # Stable-Baselines3 expects the next episode to start in the same step.
            observation, _ = ENVS.reset(reset_mask=ended)
        rewards = info["rewards"][:, 0] + shaping
        return self.flatten(observation), rewards, ended, [{} for _ in ended]

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> Any:
        """MaskablePPO asks only for `action_masks`."""
        return self.masks

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [None] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError(attr_name)

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        pass


class ZeroSumBuffer(MaskableRolloutBuffer):
    """Values are player 1's, so what is an advantage to player 1 is a loss to player 2."""

    def compute_returns_and_advantage(self, last_values: Tensor, dones: NDArray[Any]) -> None:
        super().compute_returns_and_advantage(last_values, dones)
        self.advantages *= sign(self.observations)


class Network(nn.Module):
    """Scores a unit's action on a hex by the product of the unit's features and the hex's."""

    latent_dim_pi, latent_dim_vf = 1, 32

    def __init__(self, channels: int = 16) -> None:
        super().__init__()
        self.embed = nn.Linear(PLANES - ENCODER.slots, channels)
        self.place = nn.Linear(2, channels)
        self.look = nn.Conv2d(channels, channels, 3, padding=1)
        self.unit = nn.Sequential(nn.Linear(channels, 32), nn.ReLU(), nn.Linear(32, channels + 13))
        self.whole = nn.Sequential(nn.Linear(2 * channels, self.latent_dim_vf), nn.ReLU())
        self.end_turn = nn.Linear(self.latent_dim_vf, 1)
        rows, columns = torch.linspace(-2, 2, HEIGHT), torch.linspace(-2, 2, WIDTH)
        self.coordinates = torch.cartesian_prod(rows, columns)

    def forward(self, flat_planes: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the actions, and the features of player 1's value."""
        planes = flat_planes.view(-1, PLANES, HEIGHT * WIDTH)
        board, slots = planes[:, : -ENCODER.slots], planes[:, -ENCODER.slots :] / 255
        hexes = self.embed(board.transpose(1, 2) / 64) + self.place(self.coordinates)
        grid = hexes.relu().unflatten(1, (HEIGHT, WIDTH)).permute(0, 3, 1, 2)
        hexes = hexes + self.look(grid).permute(0, 2, 3, 1).flatten(1, 2)
        units = slots @ hexes
        query, others = self.unit(units).split([hexes.shape[2], 13], 2)
        blocks = torch.cat([query @ hexes.transpose(1, 2), others], 2)
        whole = self.whole(torch.cat([hexes.mean(1), units.mean(1)], 1))
        logits = torch.cat([self.end_turn(whole), blocks.flatten(1)], 1)
        return logits, whole * sign(flat_planes)[:, None]

    def forward_actor(self, flat_planes: Tensor) -> Tensor:
        return self.forward(flat_planes)[0]

    def forward_critic(self, flat_planes: Tensor) -> Tensor:
        return self.forward(flat_planes)[1]


class Policy(MaskableActorCriticPolicy):
    """Takes its logits straight from the network."""

    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = Network()

    def _build(self, lr_schedule: Any) -> None:
        super()._build(lr_schedule)
        self.action_net = nn.Identity()


def train(steps: int) -> Network:
    model = MaskablePPO(
        Policy,
        SelfPlay(),
        n_steps=64,
        batch_size=256,
        n_epochs=1,
        learning_rate=lambda left: 3e-3 * left + 1e-4,
        gamma=0.99,
        gae_lambda=0.9,
        ent_coef=0.003,
        rollout_buffer_class=ZeroSumBuffer,
        policy_kwargs={"ortho_init": False},
        seed=1,
        device="cpu",
    )
    network: Network = model.learn(steps).policy.mlp_extractor
    print(f"trained for {model.num_timesteps:,} steps, in {process_time():.0f} s of processor time")
    return network


def enter(network: Network, opponent: str) -> None:
    """Plays 50 battlefields that training never saw, from both seats."""

    @torch.no_grad()
    def bot(view: knights.View) -> dict[str, Any]:
        planes = torch.from_numpy(ENCODER.observe(view)["observation"]).float().view(1, -1)
        legal = ENCODER.legal_actions(view)
        chances = network.forward_actor(planes)[0, legal].softmax(0)
        return ENCODER.command(view, legal[int(chances.multinomial(1))])

    result = knights.tournament(bot, opponent, range(50), max_rounds=ROUNDS)
    print(
        f"against {opponent}: won {result['a_wins']}, lost {result['b_wins']} of {result['games']}"
    )


if __name__ == "__main__":
    torch.set_num_threads(1)
    trained = train(int(sys.argv[1]) if len(sys.argv) > 1 else 300_000)
    enter(trained, "random")
    enter(trained, "greedy")
