"""A child process that ends, with all that it has started, when this one does, however that ends."""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

if sys.platform == "win32":
    from ctypes.wintypes import HANDLE

    _CREATE_SUSPENDED = 0x4
    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only its flags named."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", ctypes.c_uint32),
            ("affinity", ctypes.c_size_t),
            ("classes", ctypes.c_uint32 * 2),
            ("io", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    class ProcessTree:
        """A job object holds the tree. Windows ends it when the job's only handle, which is ours, closes."""

        def __init__(self, command: list[str], **options: Any) -> None:
            self._kernel = kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = HANDLE
            # Suspended, so that it starts nothing before it is in the job.
            self.child: subprocess.Popen[bytes] = subprocess.Popen(
                command, creationflags=_CREATE_SUSPENDED, **options
            )
            self._job, process = (
                HANDLE(kernel.CreateJobObjectW(None, None)),
                HANDLE(vars(self.child)["_handle"]),
            )
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
            kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            kernel.AssignProcessToJobObject(self._job, process)
            ctypes.WinDLL("ntdll").NtResumeProcess(process)

        def end(self) -> None:
            self._kernel.CloseHandle(self._job)
            self.child.kill()
            self.child.wait()

else:

    class ProcessTree:
        """The child leads a process group, which a shell kills if its pipe from us closes."""

        def __init__(self, command: list[str], **options: Any) -> None:
            self.child: subprocess.Popen[bytes] = subprocess.Popen(command, start_new_session=True, **options)
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", f"read line; kill -s KILL -- -{self.child.pid}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def end(self) -> None:
            with suppress(OSError):
                os.killpg(self.child.pid, signal.SIGKILL)
            # Before the child is reaped, after which its id may be given to another process.
            self._guard.kill()
            self._guard.communicate()
            self.child.kill()
            self.child.wait()
