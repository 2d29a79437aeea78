"""How slow work tells the window of its progress, and learns that it is no longer wanted."""

from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(BaseException):
    """Like Ctrl-C, it is no error, and passes through `except Exception`."""


@dataclass
class Job:
    share: float | None = None
    cancelled: bool = False


current_job: ContextVar[Job | None] = ContextVar("current_job", default=None)


def report(share: float | None = None) -> None:
    """Say what share of the work is done, if that is known; raises if it has been cancelled."""
    if job := current_job.get():
        if job.cancelled:
            raise Cancelled
        job.share = job.share if share is None else share
