from collections.abc import Sequence


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def target(description: str, *, met: bool) -> bool:
    print(f"{'met   ' if met else 'MISSED'}  {description}", flush=True)
    return met
