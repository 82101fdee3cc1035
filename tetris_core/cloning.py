"""Deep copies, for `Game.copy`: boards have no `copy` module."""

from array import array

if False:
    from typing import Any


def clone(thing: "Any", made: "dict[int, Any]") -> "Any":
    """A copy that shares nothing that can change. `made` holds the copies so far, by id."""
    if id(thing) in made:
        return made[id(thing)]
    if isinstance(thing, (bytearray, array)):
        other: Any = thing[:]
    elif isinstance(thing, list):
        other = [clone(item, made) for item in thing]
    elif isinstance(thing, tuple):
        other = tuple([clone(item, made) for item in thing])
    elif isinstance(thing, dict):
        other = {key: clone(thing[key], made) for key in thing}
    elif hasattr(thing, "__dict__") and not callable(thing):
        other = made[id(thing)] = object.__new__(type(thing))
        for name, value in thing.__dict__.items():
            setattr(other, name, clone(value, made))
    else:
        return thing
    made[id(thing)] = other
    return other
