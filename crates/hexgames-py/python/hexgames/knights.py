"""Two-player hex battles under fog of war.

`env`, `Env`, `VectorEnv` and `Encoder` are for learning, and need the extra `hexgames[rl]`.
"""

from contextlib import suppress as _suppress
from typing import TYPE_CHECKING, Any

from ._declared.knights import *
from ._declared.knights import __all__ as __all__

if TYPE_CHECKING:
    from ._learning import Encoder as Encoder
    from ._learning import Env as Env
    from ._learning import VectorEnv as VectorEnv
    from ._learning import env as env
else:

    def __getattr__(name: str) -> Any:
        if name not in ("env", "Env", "VectorEnv", "Encoder"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            from . import _learning
        except ModuleNotFoundError as error:
            message = f"knights.{name} needs {error.name}; install hexgames with its extra [rl]"
            raise ModuleNotFoundError(message, name=error.name) from error
        return getattr(_learning, name)


# Gymnasium has no plugins, so an id is known only once its package has been imported.
with _suppress(ImportError):
    from gymnasium import register as _register

    _register("hexgames/Knights-v0", entry_point="hexgames.knights:Env")
