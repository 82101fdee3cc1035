"""Music and effects. The game needs only `sound`."""
