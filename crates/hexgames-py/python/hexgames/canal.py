"""Canal maps and endless worlds, by Wave Function Collapse."""

from ._declared.canal import *
from ._declared.canal import __all__ as __all__
