"""Programs that make a recorder's life hard. The argument names one.

Each prints what the recorder must not change, and its own process sends `ping` three times.
"""

import atexit
import builtins
import os
import sys


class Job:
    def ping(self, *_):
        pass


def pings(count=3):
    for _ in range(count):
        Job().ping()


def forks():
    pings(1)
    os.register_at_fork(after_in_child=pings)
    if not os.fork():
        sys.setprofile(None)
        os._exit(0)
    os.wait()
    pings(2)


def forks_in_c():
    import ctypes
    if not ctypes.PyDLL(None).fork():
        pings()
        os._exit(0)
    os.wait()
    pings()


def uses_pools():
    import multiprocessing
    for method in "fork", "spawn":
        pings(1)
        with multiprocessing.get_context(method).Pool(1) as pool:
            print(pool.map(pings, [5, 6]))
    pings(1)


def starts_raw_threads():
    import _thread
    import time
    done = []
    _thread.start_new_thread(lambda: (pings(2), done.append(1)), ())
    _thread.start_new_thread(Job().ping, ())
    while not done or _thread._count():
        time.sleep(0.02)
    time.sleep(0.05)


def shares_a_closure():
    import threading
    count, undone = 0, 0

    def peek(_label):
        return count

    def watch():
        while count >= 0:
            peek("progress")

    sys.setswitchinterval(1e-5)
    threading.Thread(target=watch).start()
    for step in range(300_000):
        undone += count != step
        count = step + 1
    while threading.active_count() > 1:
        count = -1
    print("steps undone:", undone)
    pings()


def drops_an_argument():
    import weakref

    def drop(job):
        reference = weakref.ref(job)
        del job
        print(reference())

    # Before 3.11, the caller holds an argument too.
    if sys.version_info >= (3, 11):
        drop(Job())
    pings()


def execs():
    pings(2)
    os.execv(sys.executable, [sys.executable, __file__, "fails_to_exec", "1"])


def fails_to_exec(count=3):
    try:
        os.execv("/dev/null/none", ["none"])
    except OSError:
        pings(int(count))


def execs_a_shell():
    pings()
    os.execvp("sh", ["sh", "-c", "echo shell"])


def exits_at_once():
    pings()
    os._exit(0)


def has_exit_handlers():
    class Last:
        def __del__(self, job=Job()):
            job.ping()

    atexit.register(pings, 1)
    atexit.register(Job().ping)
    sys.last = Last()


def mocks_the_library():
    import struct
    saved = dict(vars(builtins))
    os.write = os.getpid = struct.pack = sys._getframe = None
    builtins.open = builtins.len = builtins.type = builtins.id = builtins.isinstance = None
    pings()
    vars(builtins).update(saved)


def closes_descriptors():
    print(sorted(os.listdir("/proc/self/fd")))
    os.closerange(3, 100)
    pings()


def loses_its_folder():
    import subprocess
    import tempfile
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
    subprocess.run([sys.executable, "-c", "print('child')"], check=True)
    execs()


def loses_privileges():
    pings(1)
    if os.getuid() == 0:
        os.setuid(65534)
    if not os.fork():
        pings()
        os._exit(0)
    os.wait()
    pings(2)


def has_a_tracer():
    seen = []

    def trace(frame, event, _):
        seen.append((frame.f_code.co_name, event, sorted(frame.f_locals)))
        return trace

    sys.settrace(trace)
    pings()
    sys.settrace(None)
    print(seen)


def has_a_profiler():
    import cProfile
    pings(1)
    with cProfile.Profile() as profile:
        pings(1)
    print(sorted(entry.code.co_name for entry in profile.getstats() if type(entry.code) is not str))
    pings(1)


def takes_tools():
    if sys.version_info >= (3, 12):
        for tool in 4, 3, 5:
            sys.monitoring.use_tool_id(tool, "mine")
    pings()


def recurses():
    import threading

    def dive(job):
        dive(job)

    def work():
        try:
            dive(Job())
        except RecursionError:
            pings()

    threading.Thread(target=work).start()


def handles_a_signal():
    import signal
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    pings()


def looks_around():
    print(sorted(sys.modules), sys.path, sorted(sys.path_importer_cache))
    pings()


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
