"""Puzzles 1 to 10: moving, turning, and setting a clear up."""

from tetris_core.puzzles import AT_ONCE, COMBO, LINES

# fmt: off
PUZZLES = (
    (LINES, 1, "I", "Move left and drop.", """
        ....######"""),
    (LINES, 2, "O", "Find where it fits.", """
        ########..
        ########.."""),
    (LINES, 3, "J", "Turn it first.", """
        ######..##
        ######.###
        ######.###"""),
    (LINES, 2, "T", "Turn it twice.", """
        #...######
        ##.#######"""),
    (AT_ONCE, 4, "I", "Stand it up.", """
        #########.
        #########.
        #########.
        #########."""),
    (LINES, 2, "SZ", "Each has its place.", """
        #..####..#
        #.######.#"""),
    (AT_ONCE, 4, "LI", "Fill the gap first.", """
        .####..###
        .#####.###
        .#####.###
        .#########"""),
    (COMBO, 3, "OLI", "Each must clear.", """
        ##..######
        ######...#
        .#########"""),
    (LINES, 5, "JI", "Uncover the shaft.", """
        ###...####
        ##.#######
        ##.#######
        ##.#######
        ##.#######"""),
    (AT_ONCE, 4, "TSLI", "Build it flat.", """
        ##.....##.
        ##....###.
        ###..####.
        ###.#####."""),
)
# fmt: on
