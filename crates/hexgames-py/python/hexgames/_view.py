"""What the views of both games are."""

from typing import Any, Generic, TypeVar

from ._core import Handle
from ._types import Json

Sight = TypeVar("Sight", bound=Handle)


class Known(dict[str, Any], Generic[Sight]):
    """The dict of a view's JSON, with the object that answers questions about it.

    Copied or pickled, a view that has a file of its own keeps its methods, and any other is a plain
    dict.
    """

    __slots__ = ("_sight",)

    def __init__(self, known: Json, sight: Sight) -> None:
        super().__init__(known)
        self._sight = sight

    def _repr_svg_(self) -> str | None:
        return self._sight._repr_svg_()

    def __reduce__(self) -> tuple[Any, ...]:
        if hasattr(self, "to_json"):
            return type(self), (dict(self), self._sight)
        return dict, (dict(self),)
