"""Naive Bayes for counts, such as the words of a text (Manning, Raghavan and Schütze, chapter 13).

A row is {word: count}, and holds only the words that are present. Learning reduces each class
to one such dict. The work is in proportion to the words present, not to the vocabulary.
"""

from ...hints import Any, Iterable, Point, Row, Sequence, Vector
from ..arithmetic import count_each
from ..primitives import fsum
from . import log_smoothed

# Multinomial: a text is a series of draws from its class's bag of words.


def count_occurrences(rows: Iterable[dict[Any, float]]) -> dict[Any, float]:
    """How many times each word occurs in all the rows."""
    totals: dict[Any, float] = {}
    for row in rows:
        for word, count in row.items():
            totals[word] = totals.get(word, 0) + count
    return totals


def multinomial_table(
    occurrences: Sequence[dict[Any, float]], vocabulary: Row, alpha: float
) -> dict[Any, Vector]:
    """{word: log P(word | class)}, where P is the word's share of all the class's words."""
    classes = [(counts, fsum(counts.values())) for counts in occurrences]
    size = len(vocabulary)
    return {
        word: [log_smoothed(counts.get(word, 0), total, alpha, size) for counts, total in classes]
        for word in vocabulary
    }


def multinomial_terms(table: dict[Any, Vector], row: dict[Any, float]) -> list[tuple[Any, Vector]]:
    """A word that occurs n times multiplies the probability by P(word | class)^n."""
    return [
        (word, table[word] if n == 1 else [n * logp for logp in table[word]])
        for word, n in row.items()
    ]


# Bernoulli: for each word of the vocabulary, a coin says whether the text has it.


def count_rows(rows: Iterable[dict[Any, float]]) -> dict[Any, float]:
    """How many of the rows have each word."""
    return count_each([word for row in rows for word, count in row.items() if count > 0])


def bernoulli_table(
    rows_with: Sequence[dict[Any, float]], class_counts: Point, vocabulary: Row, alpha: float
) -> tuple[Vector, dict[Any, Vector]]:
    """(log P(no word at all | class), {word: log P(present | class) / P(absent | class)})."""
    empty_text = [0.0] * len(class_counts)
    log_odds: dict[Any, Vector] = {word: [] for word in vocabulary}
    for label, total in enumerate(class_counts):
        for word in vocabulary:
            count = rows_with[label].get(word, 0)
            absent = log_smoothed(total - count, total, alpha, 2)
            empty_text[label] += absent
            log_odds[word].append(log_smoothed(count, total, alpha, 2) - absent)
    return empty_text, log_odds


def bernoulli_terms(
    empty_text: Vector, log_odds: dict[Any, Vector], row: dict[Any, float]
) -> list[tuple[Any, Vector]]:
    """Start as if every word were absent, and then correct for each one that is present."""
    return [(None, empty_text)] + [(word, log_odds[word]) for word, n in row.items() if n > 0]
