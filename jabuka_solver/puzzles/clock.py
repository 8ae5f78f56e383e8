"""The time, and the days of the player's own calendar."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from ..errors import OptionError

DAY = timedelta(days=1)


class Clock(NamedTuple):
    now: datetime
    day_of: Callable[[datetime], date]  # for any time up to now

    @property
    def today(self) -> date:
        return self.day_of(self.now)


def local_clock() -> Clock:
    return Clock(datetime.now(UTC), lambda at: at.astimezone().date())


def browser_clock(now: datetime, today: date, midnights: Iterable[datetime]) -> Clock:
    """A browser tells when its last days began, since the site's Python has no time zones.

    The days before those are taken to have 24 hours. With none, the days are those of UTC.
    """
    if abs(today - now.date()) > DAY:
        raise OptionError(f"it cannot be {today} anywhere now. Reload the page.")
    starts = sorted(at for at in midnights if at <= now) or [datetime.combine(today, time(), UTC)]

    def day_of(at: datetime) -> date:
        if at < starts[0]:
            return today - (len(starts) - 1 + math.ceil((starts[0] - at) / DAY)) * DAY
        return today - (len(starts) - bisect_right(starts, at)) * DAY

    return Clock(now, day_of)
