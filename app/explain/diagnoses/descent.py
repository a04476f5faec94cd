"""What holds gradient descent back."""

import numpy as np

from app.explain.diagnoses.trials import Case, Diagnosis, Fix
from app.learn.mlp import Mlp
from app.learn.settings import BatchSettings

SAMPLE_ROWS = 1000
WATCHED_EPOCHS = 40


def _smaller_rates(case: Case) -> list[Fix]:
    settings = case.run.settings
    if not isinstance(settings, BatchSettings):
        return []
    return [
        {"learning_rate": float(f"{settings.learning_rate / 10**power:.2g}")} for power in (1, 2, 3, 5, 8)
    ]


def diverged(case: Case) -> Diagnosis | None:
    if case.outcome.status != "diverged":
        return None
    run = case.run
    longest = float(np.abs(run.learner.x).max())
    cause = f"With inputs as large as {longest:.3g}, "
    fixes: list[Fix] = [{"standardize": True}, *_smaller_rates(case), {"kernel": "rbf"}]
    if isinstance(run.settings, BatchSettings) and run.settings.learning_rate * run.settings.l2 > 2:
        cause = f"At η = {run.settings.learning_rate:g}, λ = {run.settings.l2:g} overshoots 0 each step"
        fixes.insert(0, {"l2": 0.01})
    elif isinstance(run.settings, BatchSettings):
        cause += f"each step at η = {run.settings.learning_rate:g} overshoots further than the last"
    else:
        cause += "the kernel's values are huge"
    message = f"{cause}, and the numbers overflow at step {run.timeline.survey.end:,}."
    return Diagnosis(code="diverged", message=message, fix=next(filter(case.helps, fixes), {}))


def oscillating_loss(case: Case) -> Diagnosis | None:
    run = case.run
    if not isinstance(run.settings, BatchSettings) or case.outcome.status == "converged":
        return None

    def swing(trial: Case) -> tuple[float, float]:
        """How much the loss climbs in an epoch, and how high it is, over the last epochs looked at."""
        length, last = trial.run.trainer.epoch_length, trial.outcome.epochs
        epochs = range(max(1, last - WATCHED_EPOCHS), last + 1)
        losses = np.array(
            [trial.run.marks(trial.run.timeline.at(each * length).memory).loss or 0 for each in epochs]
        )
        return float(np.diff(losses).clip(0).mean()) if len(losses) > 4 else 0, float(losses.mean())

    climb, level = swing(case)
    if climb < 0.02 * level or level < 0.02:
        return None

    def calms(fix: Fix) -> bool:
        trial = case.changed(fix)
        return trial is not None and (after := swing(trial))[0] < climb / 3 and after[1] < level

    fix = next(filter(calms, _smaller_rates(case)[:3]), None)
    message = (
        f"At η = {run.settings.learning_rate:g} the loss jumps up and down around {level:.2g} "
        "and does not settle: the steps overshoot the valley."
    )
    return None if fix is None else Diagnosis(code="oscillating", message=message, fix=fix)


def slow_descent(case: Case) -> Diagnosis | None:
    settings = case.run.settings
    usual = type(settings).model_fields["learning_rate"].default if isinstance(settings, BatchSettings) else 0
    if not isinstance(settings, BatchSettings) or settings.learning_rate > usual / 10 or not case.struggles:
        return None
    message = f"At η = {settings.learning_rate:g} the weights barely move, and {case.progress}."
    return case.if_fixable("small_rate", message, {"learning_rate": usual})


def stuck_neurons(case: Case) -> Diagnosis | None:
    run, learner = case.run, case.run.learner
    if not isinstance(learner, Mlp) or not case.struggles:
        return None
    settings, count = learner.settings, sum(learner.settings.hidden)
    if not run.trainer.start.memory.any():
        message = (
            "From zeros, the neurons of a layer all get the same updates, so they never become different"
        )
        return case.if_fixable("zero_start", f"{message}, and {case.progress}.", {"init": "xavier"})

    memory = run.timeline.at(case.outcome.epochs * run.trainer.epoch_length).memory
    outputs = learner.outputs(memory, learner.x[:: 1 + len(learner.x) // SAMPLE_ROWS].copy())[:, :-1]
    fixes: list[Fix] = [{"standardize": True}, {"init": "xavier"}, *_smaller_rates(case)[:2]]
    if settings.activation == "relu":
        code, idle = "dead_units", int((outputs == 0).all(axis=0).sum())
        state, fixes = "give 0 for every row", [*fixes, {"activation": "tanh"}]
    else:
        swings = np.abs(outputs if settings.activation == "tanh" else 2 * outputs - 1)
        code, idle = "saturated_units", int(((swings > 0.99).mean(axis=0) > 0.9).sum())
        state = "sit on the flat ends of their activation for nearly every row"
    if 3 * idle < count:
        return None
    message = f"{idle} of the {count} hidden neurons {state}, so no error passes back through them"
    return case.if_fixable(code, f"{message}, and {case.progress}.", *fixes)
