"""Runs a `mineral stress` command on a terminal, presses Ctrl-C, and checks how it ends."""
import os, pty, signal, sys, time

pid, terminal = pty.fork()
if pid == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
signal.alarm(50)
screen = b""
while b"seed" not in screen:
    screen += os.read(terminal, 4096)
time.sleep(2)
os.write(terminal, b"\x03")
try:
    while more := os.read(terminal, 4096):
        screen += more
except OSError:  # The terminal closes with the program.
    pass
status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
assert status == 130 and b"Interrupted" in screen and b"fails" not in screen, (status, screen)
