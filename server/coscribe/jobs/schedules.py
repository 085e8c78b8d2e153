"""When a repeating job runs: a cron line, read in a time zone."""

from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from coscribe.errors import WrongCall

_CRON_FIELDS = 5


@dataclass(frozen=True, slots=True)
class Schedule:
    """When the clocks change, a fixed time of day still comes once, as in Debian's cron."""

    cron: str
    time_zone: str = "UTC"

    def next_after(self, moment: datetime) -> datetime:
        """Returns the first later time, in UTC. Raises WrongCall for a wrong line or zone."""
        from cronsim import CronSim, CronSimError

        if len(self.cron.split()) != _CRON_FIELDS:
            raise WrongCall(
                "schedule_fields",
                "A schedule has five fields: minute, hour, day, month and weekday.",
            )
        try:
            times = CronSim(self.cron, moment.astimezone(self._zone()))
        except CronSimError as error:
            raise WrongCall(
                "schedule_not_cron", "The schedule is not a cron line: {reason}.", reason=error
            ) from None
        for time in times:
            # In the hour that comes twice, the library may give a time of its first passing.
            if time.astimezone(UTC) > moment:
                return time.astimezone(UTC)
        raise WrongCall("schedule_never", "The schedule names a day that never comes.")

    def _zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.time_zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise WrongCall(
                "schedule_time_zone", "The time zone must be a name such as Europe/Paris."
            ) from None
