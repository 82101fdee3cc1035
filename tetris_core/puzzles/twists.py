"""Puzzles 11 to 20: sliding and turning pieces in under a roof."""

from tetris_core.puzzles import LINES

# fmt: off
PUZZLES = (
    (LINES, 2, "OO", "Soft drop, slide in.", """
        ####..####
        ##....####
        ##....####"""),
    (LINES, 3, "LI", "Tuck the foot in.", """
        ###..#####
        ###..#####
        ###...####"""),
    (LINES, 1, "II", "Slide it under.", """
        ####......
        #........#"""),
    (LINES, 3, "TJ", "Tuck the point in.", """
        #####...##
        ####...###
        #####..###"""),
    (LINES, 2, "S", "Turn, land, turn.", """
        #####..###
        ####..####"""),
    (LINES, 2, "Z", "Turn by the wall.", """
        ###.......
        ###..#####
        ####..####"""),
    (LINES, 2, "J", "Hook it, then turn.", """
        ....######
        ###...####
        #####.####"""),
    (LINES, 2, "L", "Hook left, and turn.", """
        #####.####
        ###...####"""),
    (LINES, 1, "I", "Turn at the bottom.", """
        ##.######.
        ##.######.
        ##....####"""),
    (LINES, 3, "S", "Slide under, turn.", """
        ###.......
        ##........
        ###.######
        ###..#####
        ####.#####"""),
)
# fmt: on
