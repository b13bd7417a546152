"""Sums results up as a Markdown table, with a column for each agent."""

from math import sqrt

from attempt import Result


def solved(results: list[Result]) -> str:
    return f"{sum(result.solved for result in results)} of {len(results)}"


def interval(results: list[Result], seeds: int) -> str:
    """Gives Wilson's 95% interval of the share solved. More seeds are not more tasks."""
    share = sum(result.solved for result in results) / len(results)
    weight = 1.96 ** 2 / (len(results) / seeds)
    centre = (share + weight / 2) / (1 + weight)
    reach = sqrt(weight * share * (1 - share) + weight ** 2 / 4) / (1 + weight)
    return f"{max(0, centre - reach):.0%} to {centre + reach:.0%}"


def column(results: list[Result], seeds: int) -> dict[str, str]:
    def total(*fields):
        return sum(getattr(result, field) for result in results for field in fields)

    def per_solved(*fields):
        return f"{total(*fields) / total('solved'):,.0f}" if total("solved") else "n/a"

    return {
        "solved": solved(results),
        "solved, tuning tasks": solved([result for result in results if not result.held_out]),
        "solved, held-out tasks": solved([result for result in results if result.held_out]),
        "share solved, 95% interval": interval(results, seeds),
        "stopped at a cap": f"{total('capped')}",
        "requests": f"{total('requests'):,}",
        "input tokens": f"{total('input_tokens'):,}",
        "input tokens, uncached": f"{total('uncached_tokens'):,}",
        "output tokens": f"{total('output_tokens'):,}",
        "seconds": f"{total('seconds'):,.0f}",
        "tokens per solved task": per_solved("input_tokens", "output_tokens"),
        "seconds per solved task": per_solved("seconds"),
    }


def render(results: dict[str, list[Result]], seeds: int) -> str:
    columns = [column(each, seeds) for each in results.values()]
    rows = [["", *results], *([name, *(each[name] for each in columns)] for name in columns[0])]
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    lines.insert(1, "|---|" + "--:|" * len(columns))
    return "\n".join(lines)
