"""From the `metric` parameter to a function of two rows."""

from ..algorithms import distances
from ..errors import InputError, brief
from ..hints import Any, Metric, Row
from .schema import plain_numbers


def measure(metric: Any) -> Metric:
    """The named distance, or the user's own with a check on what it returns."""

    def checked(u: Row, v: Row) -> float:
        distance = metric(u, v)
        if not plain_numbers([distance], 1e308) or distance < 0:
            raise InputError(f"the metric returned {brief(distance)}; a distance is 0 or more")
        return float(distance)

    return checked if callable(metric) else getattr(distances, metric)
