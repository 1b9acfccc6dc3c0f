"""The oracle: judge an implementation's answers by the definitions, in exact arithmetic.

    check_knn, check_tree, check_naive_bayes, check_logistic, check_kmeans
                  judge one claim, accept every valid tie-break, and return a Verdict
    check_model   does so for a fitted refml or scikit-learn model
    audit         tries a function on awkward inputs, and shrinks those that it gets wrong

>>> print(check_kmeans([[0], [2], [9]], centers=[[0], [5.5]], labels=[0, 1, 1]))
wrong: row 1 is given to centre 1, at squared distance 49/4; centre 0 is at 4

No checker calls refml's algorithms, so the oracle does not share their bugs.
"""

from .auditing import audit
from .bayes import check_naive_bayes
from .fitted import check_model
from .kmeans import check_kmeans
from .knn import check_knn
from .logistic import check_logistic
from .report import Finding, Report
from .tree import check_tree
from .verdict import Verdict

__all__ = [
    "Finding",
    "Report",
    "Verdict",
    "audit",
    "check_kmeans",
    "check_knn",
    "check_logistic",
    "check_model",
    "check_naive_bayes",
    "check_tree",
]
