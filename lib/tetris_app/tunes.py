"""The music and the effects, in a notation that is played as it stands, with nothing to parse.

One character is one step. C D E F G A B is the lower octave and c d e f g a b the upper; "-" holds
the note before, and "." is a rest. A space is a bar line, and takes no time.
"""

# Ticks to a step, an eighth note: 129 and 180 beats a minute. Even, as audio buffers are two ticks.
STEP_TICKS = 14
HURRY_STEP_TICKS = 10

# "Loose Bricks": two verses (A) and two choruses (B). It is written in D Dorian and sounds a fourth
# higher, where small speakers are louder. A key is the MIDI note that "C" stands for.
LEAD_KEY = 65
LEAD = (
    b"d-Ad-ef- g-fd-B-. d-Ad-ef- e-cG--.. f-cf-ga- g-dB-dg- a-ge-ce- d---..Ac "
    b"d-Ad-ef- g-fd-B-. d-Ad-ef- e-cg--.. a-fc-fa- g-dB-dg- f-ec-Ac- d-d.d-.. "
    b"a--g--f- e--g--c- d--B--G- A-d-f-.. a--g--f- e--c--g- d.d.Bcd- e---.... "
    b"a--g--f- e--g--c- d--B--G- A-d-f-.. c.c.fga- e.e.ceg- d.d.Bdg- a-g-e-c-"
)
BASS_KEY = 41
BASS = (
    b"D.dD.DA. G.gG.Gd. D.dD.DA. C.cC.CG. F.fF.Fc. G.gG.Gd. A.aA.Ae. d.A.D-.. "
    b"D.dD.DA. G.gG.Gd. D.dD.DA. C.cC.CG. F.fF.Fc. G.gG.Gd. F.fA.Ae. d.A.D.E. "
    b"F-c.f.c. C-G.c.G. G-d.g.d. D-A.d.A. F-c.f.c. C-G.c.G. G-d.g.d. A-e.A.G. "
    b"F-c.f.c. C-G.c.G. G-d.g.d. D-A.d.A. F.fF.Fc. C.cC.CG. G.gG.Gd. A.A.G.E."
)

# (key, ticks to a step, percent of full loudness, notes), in the order of sound.py's names.
EFFECTS = (
    (65, 3, 50, b"g"),  # CURSOR
    (65, 3, 35, b"A"),  # MOVE
    (65, 2, 55, b"df"),  # ROTATE
    (65, 4, 70, b"da"),  # SELECT
    (65, 2, 70, b"fdA-"),  # HOLD
    (53, 2, 100, b"AD-"),  # LOCK
    (65, 4, 90, b"Adfa-"),  # CLEAR
    (65, 4, 100, b"DFAdFAdfAdfa--"),  # QUAD
    (65, 2, 100, b"adgcfBeAa---"),  # SPIN
    (65, 6, 100, b"GcGceg--"),  # LEVEL_UP
    (53, 4, 100, b"a-f-d-A-F-E-D---"),  # GAME_OVER
    (65, 3, 100, b"FAcf-.GBdg-.a-ga---"),  # WIN
)
