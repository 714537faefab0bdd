import asyncio
from contextlib import contextmanager, nullcontext
from itertools import count

from widgets.shared.jobs import Jobs


def endless(steps):
    for step in count():
        steps.append(step)
        yield


def test_a_long_job_leaves_room_for_other_work_and_stops_when_replaced():
    async def scenario():
        jobs, first, second = Jobs(nullcontext), [], []
        jobs.start("think", endless(first))
        while not first:
            await asyncio.sleep(0)
        jobs.start("think", endless(second))
        done = len(first)
        while not second:
            await asyncio.sleep(0)
        jobs.cancel()
        await asyncio.gather(*jobs._tasks)
        return len(first) - done

    assert asyncio.run(scenario()) == 0


def test_a_job_that_fails_reports_once_and_ends():
    errors = []

    @contextmanager
    def guard():
        try:
            yield
        except ZeroDivisionError as error:
            errors.append(error)

    jobs = Jobs(guard)
    jobs.start("divide", (1 / number for number in (1, 0, 0)))
    assert (len(errors), jobs._running) == (1, {})
