import statistics
import time


def median_ms(work, rounds=7):
    """Returns the median time of the work, after one run to warm up, and its result."""
    result = work()
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), result
