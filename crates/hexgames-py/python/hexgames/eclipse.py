"""The galaxy of the board game Eclipse (unofficial)."""

from ._declared.eclipse import *
from ._declared.eclipse import __all__ as __all__
