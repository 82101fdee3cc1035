"""What the computer at the other end of the console says to the drive."""

import struct


def disk_command(computer: bool) -> bytes:
    """The SCSI command, wrapped for USB, by which a computer takes the drive or lets it go."""
    # Once told that the drive is writable, a computer holds it until it ejects it.
    ask_if_writable, eject = b"\x1a\0\x3f\0\4\0", b"\x1b\0\0\0\2\0"
    command, reply_bytes = (ask_if_writable, 4) if computer else (eject, 0)
    return struct.pack("<4sIIBBB16s", b"USBC", 1, reply_bytes, 0x80, 0, len(command), command)
