"""Puzzles 21 to 30: T-spins, from a slot that is ready to a triple that must be built."""

from tetris_core.puzzles import T_SPIN

# fmt: off
PUZZLES = (
    (T_SPIN, 1, "T", "Turn, land, turn.", """
        ####......
        ###...####
        ####.###.#"""),
    (T_SPIN, 2, "T", "The same, for two.", """
        ##........
        #...######
        ##.#######"""),
    (T_SPIN, 2, "T", "Land, keep turning.", """
        .......###
        #####...##
        ######.###"""),
    (T_SPIN, 2, "IT", "Give it a roof.", """
        ####...###
        #####.####"""),
    (T_SPIN, 2, "ZT", "One piece roofs it.", """
        #.........
        ##....####
        ####.#####"""),
    (T_SPIN, 2, "JT", "Open the slot.", """
        #####...##
        ######..##
        #####...##
        ######.###"""),
    (T_SPIN, 2, "OST", "Fill, roof, spin.", """
        ..##....##
        ..###.####"""),
    (T_SPIN, 3, "T", "Slide in flat, turn.", """
        ##........
        #.........
        #.########
        #..#######
        #.########"""),
    (T_SPIN, 3, "LT", "Build the hook.", """
        ####.#####
        ####..####
        ####.#####"""),
    (T_SPIN, 3, "OZT", "Fill, hook, spin.", """
        ##.####..#
        ##..###..#
        ##.#######"""),
)
# fmt: on
