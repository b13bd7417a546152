"""Runs a command as on a kernel without Landlock."""

import ctypes
import errno
import os
import struct
import sys

LANDLOCK_CREATE_RULESET = 444
SET_SECCOMP, SET_NO_NEW_PRIVS, MODE_FILTER = 22, 38, 2
LOAD, JUMP_IF_EQUAL, RETURN = 0x20, 0x15, 0x06
FAIL, ALLOW = 0x50000, 0x7FFF0000

steps = [(LOAD, 0, 0, 0), (JUMP_IF_EQUAL, 0, 1, LANDLOCK_CREATE_RULESET),
         (RETURN, 0, 0, FAIL | errno.ENOSYS), (RETURN, 0, 0, ALLOW)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
prctl = ctypes.CDLL(None).prctl
assert prctl(SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
assert prctl(SET_SECCOMP, MODE_FILTER, struct.pack("HP", len(steps), ctypes.addressof(code))) == 0
os.execvp(sys.argv[1], sys.argv[1:])
