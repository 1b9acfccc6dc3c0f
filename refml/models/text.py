"""From texts to counts of words."""

from ..algorithms.arithmetic import count_each, distinct
from ..errors import InputError, brief
from ..hints import Any, Iterable, Row, Stage, Step
from . import rules
from .base import Transformer
from .schema import Schema, read_row
from .table import Table, as_list, as_table
from .training import LARGEST, check_not_empty, each_row, layout

# Ranges of code points. They stand in for `isalpha`, which on MicroPython knows only ASCII.
UNSPACED = (
    (0x3041, 0x30FA),
    (0x30FC, 0x30FF),
    (0x3400, 0x9FFF),
    (0xF900, 0xFAFF),
    (0x20000, 0x3FFFF),
)
LETTERS = ((0x61, 0x7A), (0x30, 0x39), (0xC0, 0xD6), (0xD8, 0xF6), (0xF8, 0x1FFF), (0xAC00, 0xD7AF),
           (0xFF10, 0xFF19), (0xFF21, 0xFF3A), (0xFF41, 0xFF5A))  # fmt: skip


class BagOfWords(Transformer):
    """Turns each text into {word: count}, for naive Bayes or logistic regression.

    X is a list of strings, or a table whose columns are all text. Words are runs of letters and
    digits, in lower case. Chinese and Japanese have no spaces, so there each character and each
    pair of neighbours is a word. `tokenizer`, a function from a text to its words, replaces that.
    Words in fewer than `min_df` training texts are left out; `vocabulary_` lists the rest.

    On MicroPython only ASCII letters are put in lower case.

    >>> BagOfWords().fit_transform(["To be, or be!", "好瓜"])
    [{'to': 1, 'be': 2, 'or': 1}, {'好': 1, '好瓜': 1, '瓜': 1}]
    """

    PARAMETERS = {"tokenizer": rules.either(rules.FUNCTION, rules.NONE), "min_df": rules.whole(1)}

    def __init__(self, tokenizer: Any = None, *, min_df: int = 1) -> None:
        self.tokenizer, self.min_df = tokenizer, min_df

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Iterable[Step]:
        if not hasattr(X, "columns"):
            X = [as_row(row) for row in as_list(X, "X")]
        table = as_table(X)
        check_not_empty(table)
        self.schema_ = Schema(
            table.columns, [[] for _ in table.columns], layout(table), True, LARGEST
        )
        in_order = Schema(table.columns, self.schema_.categories, "columns", True, LARGEST)
        splitter = self._splitter()
        texts = each_row(lambda row: set(words_in(splitter, read_row(in_order, row))), table.rows)
        counts = count_each([word for words in texts for word in words])
        self.vocabulary_ = distinct([word for word, n in counts.items() if n >= self.min_df])
        if not self.vocabulary_:
            raise InputError(f"no word is in {self.min_df} or more of the texts")
        return ()

    def _splitter(self) -> Any:
        def checked(text: str) -> list[str]:
            words = as_list(self.tokenizer(text), "what the tokenizer returns")
            if not all(isinstance(word, str) for word in words):
                raise InputError(f"the tokenizer must return strings, not {brief(words)}")
            return words

        return checked if self.tokenizer else tokenize

    def _stages(self) -> list[Stage]:
        return [
            (as_row, ()),
            self._reader(),
            (words_in, (self._splitter(),)),
            (count_known, (set(self.vocabulary_),)),
        ]

    def get_feature_names_out(self) -> list[Any]:
        return list(self.vocabulary_)

    def as_table(self, rows: list[Any]) -> Table:
        return Table(self.vocabulary_, rows, sparse=True)


def as_row(text: Any) -> Any:
    return [text] if text is None or isinstance(text, (str, float)) else text


def words_in(splitter: Any, row: Row) -> list[str]:
    words = []
    for text in row:
        if text is not None:
            if not isinstance(text, str):
                raise InputError(f"BagOfWords takes only text, not {brief(text)}")
            words += splitter(text)
    return words


def count_known(vocabulary: set[str], words: list[str]) -> dict[str, float]:
    return count_each([word for word in words if word in vocabulary])


def tokenize(text: str) -> list[str]:
    words = []
    for piece in text.lower().split():
        if piece.isalpha() and len(piece.encode()) == len(piece):  # plain English
            words.append(piece)
        else:
            words += split_piece(piece)
    return words


def split_piece(piece: str) -> list[str]:
    words, word, previous = [], "", ""
    for character in piece + " ":
        if "a" <= character <= "z" or within(LETTERS, character):
            word, previous = word + character, ""
            continue
        if word:
            words.append(word)
        if character > "z" and within(UNSPACED, character):
            words += [previous + character, character] if previous else [character]
            word, previous = "", character
        else:
            word = previous = ""
    return words


def within(ranges: Row, character: str) -> bool:
    code = ord(character)
    for low, high in ranges:
        if low <= code <= high:
            return True
    return False
