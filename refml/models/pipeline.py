"""Preparation steps and a model, fitted and used as one."""

from ..errors import InputError, brief
from ..hints import Any, Stage, Steps
from .base import Model, Predictor, Transformer
from .table import as_list


class Pipeline(Predictor):
    """What `make_pipeline` returns. `steps` is the list of models, and `pipeline[-1]` the last.

    The last step's fitted attributes, such as `classes_`, can be read from the pipeline itself.
    """

    PARAMETERS = {"steps": (lambda steps: is_chain(steps), "preparation steps and then one model")}
    WEIGHTED = True

    def __init__(self, steps: list[Any]) -> None:
        self.steps = steps
        self.check_parameters()
        self.TASK = steps[-1].TASK

    def transform(self, X: Any) -> list[Any]:
        """The rows after every preparation step: as the final model sees them, if there is one."""
        self.check_fitted()
        preparing = [step for step in self.steps if isinstance(step, Transformer)]
        return self._run([stage for step in preparing for stage in step.stages()], X)

    def _learn(self, X: Any, y: Any, sample_weight: Any) -> Steps[None]:
        if not hasattr(X, "columns"):
            X = as_list(X, "X")  # an iterator can be read only once
        y = y if y is None else as_list(y, "y")
        for step in self.steps[:-1]:
            X = step.as_table(step.fit_transform(X, y))
        yield from self.steps[-1].fit_steps(X, y, sample_weight)
        self.schema_ = self.steps[0].schema_

    def _adopt(self, fitted: Any) -> None:
        super()._adopt(fitted)
        self.steps = fitted.steps

    def _stages(self) -> list[Stage]:
        return [stage for step in self.steps for stage in step.stages()]

    def clone(self) -> "Pipeline":
        return Pipeline([step.clone() for step in self.steps])

    def __getitem__(self, position: int) -> Any:
        return self.steps[position]

    def __getattr__(self, name: str) -> Any:
        fitted = name != "schema_" and not name.startswith("_") and name.endswith("_")
        if fitted or name in ("get_depth", "get_n_leaves"):
            return getattr(self.steps[-1], name)
        raise AttributeError(f"a Pipeline has no {brief(name)}; its last step is pipeline[-1]")

    def __repr__(self) -> str:
        return "make_pipeline(" + ", ".join([repr(step) for step in self.steps]) + ")"


def is_chain(steps: Any) -> bool:
    return (
        isinstance(steps, list)
        and all(isinstance(step, Transformer) for step in steps[:-1])
        and any(isinstance(last, Model) and not isinstance(last, Pipeline) for last in steps[-1:])
    )


def make_pipeline(*steps: Any) -> Pipeline:
    """Chain preparation steps and a final model. `fit` fits copies, found in `.steps`.

    >>> from refml import KNeighborsClassifier, OneHotEncoder, SimpleImputer
    >>> model = make_pipeline(SimpleImputer(), OneHotEncoder(), KNeighborsClassifier(1))
    >>> model.fit([["red", 1], ["blue", 2]], ["a", "b"]).predict([["blue", None]])
    ['b']
    """
    return Pipeline(list(steps))


def parts(model: Any) -> tuple[list[Any], Any]:
    """(The preparation steps, the final model) of a pipeline or of a model alone."""
    if not isinstance(model, Model):
        raise InputError(f"a refml model is needed, not {brief(model)}")
    return (model.steps[:-1], model.steps[-1]) if isinstance(model, Pipeline) else ([], model)
