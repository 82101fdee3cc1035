"""Puzzles 31 to 40: leaving the well empty, with two to four pieces."""

from tetris_core.puzzles import PERFECT

# fmt: off
PUZZLES = (
    (PERFECT, 0, "LL", "Leave no cell.", """
        ######....
        ######...."""),
    (PERFECT, 0, "LJI", "Corners first.", """
        ##......##
        ##......##"""),
    (PERFECT, 0, "ITO", "Start at the top.", """
        ....######
        ...#######
        ..########
        ...#######"""),
    (PERFECT, 0, "LJT", "Stand the L up.", """
        ###....###
        ###....###
        ###....###"""),
    (PERFECT, 0, "TOJ", "Rows go as you fill.", """
        ######....
        ######....
        ######...."""),
    (PERFECT, 0, "ZT", "Spin the Z in.", """
        ###...####
        ##...#####
        ###..#####"""),
    (PERFECT, 0, "ZSJ", "Twist the Z in.", """
        ....######
        ...#######
        ..########
        ...#######"""),
    (PERFECT, 0, "TIJL", "A common opening.", """
        LLL.....SS
        LOO....SST
        JOO...ZZTT
        JJJ....ZZT"""),
    (PERFECT, 0, "SJTO", "Begin with a spin.", """
        #####.....
        ######....
        #######...
        ######...."""),
    (PERFECT, 0, "IJTL", "End with a spin.", """
        ##.....###
        ###....###
        ####...###
        ###....###"""),
)
# fmt: on
