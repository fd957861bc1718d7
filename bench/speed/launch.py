"""Runs `launch.py IN OUT COMMAND...`, and prints its seconds and peak kilobytes.

A child's peak memory counts that of its parent, so this one is kept small: about 9 MB.
"""

import os
import sys
import time

source, target, *command = sys.argv[1:]
for descriptor, path, flags in (0, source, os.O_RDONLY), (9, target, os.O_WRONLY | os.O_CREAT):
    os.dup2(os.open(path, flags), descriptor)
start = time.perf_counter()
child = os.posix_spawnp(command[0], command, os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 9, 1)])
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
