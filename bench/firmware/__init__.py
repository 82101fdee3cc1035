"""The benchmark of the game on real CircuitPython. docs/firmware-rig.md gives its methods."""
