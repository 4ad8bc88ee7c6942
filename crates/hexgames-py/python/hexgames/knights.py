"""Two-player hex battles under fog of war.

`env` and `VectorEnv` are the environments for learning, and need the extra `hexgames[rl]`.
"""

from typing import TYPE_CHECKING, Any

from ._declared.knights import *
from ._declared.knights import __all__ as __all__

if TYPE_CHECKING:
    from ._learning import VectorEnv as VectorEnv
    from ._learning import env as env
else:

    def __getattr__(name: str) -> Any:
        if name not in ("env", "VectorEnv"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            from . import _learning
        except ModuleNotFoundError as error:
            message = f"knights.{name} needs {error.name}; install hexgames with its extra [rl]"
            raise ModuleNotFoundError(message, name=error.name) from error
        return getattr(_learning, name)
