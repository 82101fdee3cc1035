"""Damage, of the kinds that files and wires suffer and of some that they never would."""

_EDGES = (0, 1, 2, 7, 16, 31, 32, 63, 64, 127, 128, 200, 254, 255)


def mutate(data, rolls, words=()):
    """`data` with a few changes. `words` are byte strings that mean something in its format."""
    data = bytearray(data)
    for _ in range(rolls.choice((1, 1, 1, 2, 3, 8))):
        at = rolls.randrange(len(data) + 1)
        end = at + rolls.choice((1, 1, 2, 4, 30))
        match rolls.randrange(10):
            case 0:
                del data[at:end]
            case 1:
                data[at:at] = data[at:end] * rolls.choice((1, 1, 3, 500))
            case 2:
                data[at:end] = rolls.randbytes(len(data[at:end]))
            case 3 | 4:
                data[at : at + 1] = [rolls.choice(_EDGES)]
            case 5 | 6 | 7 | 8 if words:
                data[at : rolls.choice((at, end))] = rolls.choice(words)
            case _:
                data[at : at + 1] = [byte ^ 1 << rolls.randrange(8) for byte in data[at : at + 1]]
    return bytes(data)
