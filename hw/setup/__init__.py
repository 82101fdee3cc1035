"""What only power-on needs: reading the settings and opening the parts. It is then unloaded."""
