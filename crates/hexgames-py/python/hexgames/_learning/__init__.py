"""The environments. Importing this needs numpy, Gymnasium and PettingZoo."""

from .._core import Encoder
from .aec import env
from .single import Env
from .vector import VectorEnv

__all__ = ["Encoder", "Env", "VectorEnv", "env"]
