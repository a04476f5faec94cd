"""What holds a run back. Each function looks for one cause, and is silent unless it finds it."""

import math
from collections.abc import Callable

import numpy as np

from app.effort import MILLISECOND
from app.explain.descent_diagnoses import diverged, oscillating_loss, slow_descent, stuck_neurons
from app.explain.separability import Problem, problem_of, verdict_of
from app.explain.trials import TRIAL_WORK, Case, Diagnosis, Fix
from app.learn.mlp import Mlp
from app.learn.models import change_of_model
from app.learn.opening import WORK_LIMIT
from app.learn.perceptron import Perceptron
from app.learn.run import Run
from app.learn.settings import RateSettings

LOPSIDED = 10  # a ratio from which one size is said to dwarf another
POOR_TEST = 0.15
HIGH, NEAR_CHANCE = 0.1, 0.4  # shares of wrong rows


def _is_flat(run: Run) -> bool:
    return run.learner.line(run.trainer.start.memory) is not None


def one_class(case: Case) -> Diagnosis | None:
    y = case.run.learner.y
    if np.ptp(y):
        return None
    name = case.run.dataset.legend.classes[int(y[0] > 0)]
    message = f"Every training row ({len(y):,}) is of the class {name}, so there is nothing to tell apart."
    return Diagnosis(code="one_class", message=f"{message} Add a point of the other class.", fix={})


def needs_bias(case: Case) -> Diagnosis | None:
    problem = problem_of(case.run)
    if (
        problem.fixed_bias is None
        or case.separable
        or not verdict_of(Problem(problem.x, problem.y)).separable
    ):
        return None
    message = f"A line separates these points, but none whose bias is fixed at {problem.fixed_bias:g}."
    return case.if_fixable("needs_bias", message, {"fit_bias": True})


def unscaled_features(case: Case) -> Diagnosis | None:
    if case.run.settings.standardize or not case.struggles:
        return None
    x = case.run.learner.x
    names = case.run.learner.features.names(case.run.dataset.legend.feature_names)
    spreads, means = x.std(axis=0), x.mean(axis=0)
    if not len(varying := np.flatnonzero((np.ptp(x, axis=0) > 0) & (spreads > 1e-150))):
        return None
    narrow, wide = varying[spreads[varying].argmin()], varying[spreads[varying].argmax()]
    far = varying[(np.abs(means[varying]) / spreads[varying]).argmax()]
    if spreads[wide] > LOPSIDED * spreads[narrow]:
        code = "feature_scales"
        cause = (
            f"{names[wide]} varies {spreads[wide] / spreads[narrow]:,.0f} times as much as {names[narrow]}"
        )
    elif abs(means[far]) > LOPSIDED / 2 * spreads[far]:
        code = "far_from_origin"
        cause = f"{names[far]} lies around {means[far]:.4g} but varies by only {spreads[far]:.2g}"
    elif not 1 / LOPSIDED < spreads[wide] < LOPSIDED:
        code = "feature_scales"
        cause = f"{names[wide]} varies by {spreads[wide]:.2g}, while the bias always has an input of 1"
    else:
        return None
    return case.if_fixable(code, f"{cause}, and {case.progress}.", {"standardize": True})


def updates_too_small(case: Case) -> Diagnosis | None:
    """From zeros the rate only scales the weights, so it can be too small only beside a start or a margin."""
    learner = case.run.learner
    if not isinstance(learner, Perceptron) or not case.struggles:
        return None
    rate, usual_rate = learner.settings.learning_rate, learner.Settings.model_fields["learning_rate"].default
    row = math.sqrt(np.mean(np.sum(learner.x**2, axis=1)) + 1)
    update = rate * learner.rule.gain * row
    start = float(
        np.linalg.norm(learner.first_line if learner.settings.fit_bias else learner.first_line[:-1])
    )
    if learner.settings.margin > LOPSIDED * update * row:
        message = f"At η = {rate:g} an update adds about {update * row:.2g} to a score, against a margin of "
        fix = {"learning_rate": float(f"{rate * learner.settings.margin / (update * row):.1g}")}
        return case.if_fixable(
            "small_rate", f"{message}{learner.settings.margin:g}, and {case.progress}.", fix
        )
    if start < LOPSIDED * update:
        return None
    sizes = (
        f"the start weights have length {start:.3g}, an update only about {update:.2g}, and {case.progress}."
    )
    if rate < usual_rate / LOPSIDED:
        fixes: list[Fix] = [{"learning_rate": usual_rate}, {"init": "zeros"}]
        return case.if_fixable("small_rate", f"η = {rate:g} is too small for this start: {sizes}", *fixes)
    return case.if_fixable("large_start", f"The start dwarfs the updates: {sizes}", {"init": "zeros"})


def decayed_away(case: Case) -> Diagnosis | None:
    settings = case.run.settings
    if not isinstance(settings, RateSettings) or not settings.decay or not case.struggles:
        return None
    last_rate = case.run.trainer.rates(max(0, case.outcome.epochs - 1), 1)[0]
    if last_rate * LOPSIDED > settings.learning_rate:
        return None
    message = (
        f"Decay shrinks the rate from {settings.learning_rate:g} to {last_rate:.2g}, and {case.progress}."
    )
    return case.if_fixable("decayed_away", message, {"decay": 0})


def sorted_rows(case: Case) -> Diagnosis | None:
    y = case.run.learner.y
    if (
        case.run.settings.order != "fixed"
        or len(y) < 20
        or np.count_nonzero(np.diff(y)) > 1
        or not case.struggles
    ):
        return None
    first = int(np.count_nonzero(y == y[0]))
    message = f"The rows are sorted by class, {first:,} of one and then {len(y) - first:,} of the other, so "
    message += f"each half of an epoch undoes the last, and {case.progress}."
    return case.if_fixable("sorted_rows", message, {"order": "shuffle"})


def epoch_limit(case: Case) -> Diagnosis | None:
    outcome, run = case.outcome, case.run
    if (
        outcome.status != "stopped"
        or not run.learner.counts_mistakes
        or (_is_flat(run) and not case.separable)
    ):
        return None
    most = min(WORK_LIMIT // run.trainer.epoch_work, 10**9)
    message = f"These points can be separated, but training stops at its limit of {outcome.epochs:,} epochs."
    needed = None
    longer = case.tried({"max_epochs": most, "stop_early": True}, 4 * TRIAL_WORK)
    if longer and longer.status == "converged":
        message += f" It needs {longer.epochs:,}."
        needed = 10 ** math.ceil(math.log10(longer.epochs))
    elif not case.separable:
        return None
    elif case.bound is not None and case.bound + 1 <= most:
        needed = math.floor(case.bound) + 1  # every epoch but the last has an update
    return Diagnosis(
        code="epoch_limit", message=message, fix={"max_epochs": min(needed, most)} if needed else {}
    )


def poor_on_test(case: Case) -> Diagnosis | None:
    outcome, learner = case.outcome, case.run.learner
    if outcome.wrong or outcome.test_wrong is None or outcome.test_wrong < POOR_TEST:
        return None
    fixes: list[Fix] = []
    if isinstance(learner, Perceptron):
        # A margin pushes the line away from the training points.
        gain = (
            learner.settings.learning_rate * learner.rule.gain * (np.mean(np.sum(learner.x**2, axis=1)) + 1)
        )
        fixes += [{"margin": float(f"{times * gain:.1g}")} for times in (1, 10, 100)]
    fixes += [{"standardize": True}, {"l2": 0.01}, {"gamma": 0.2}, {"C": 1}]

    def generalises(fix: Fix) -> bool:
        after = case.tried(fix)
        return after is not None and (after.test_wrong or 0) < (outcome.test_wrong or 0) >= after.wrong

    message = (
        f"All {len(learner.y):,} training rows are right, but only {100 * (1 - outcome.test_wrong):.0f} % of "
        f"the {case.run.test_count:,} test rows: many boundaries fit the training rows, and this is just one."
    )
    return Diagnosis(code="poor_on_test", message=message, fix=next(filter(generalises, fixes), {}))


def decided_by_rounding(case: Case) -> Diagnosis | None:
    run = case.run
    if not isinstance(run.learner, Perceptron) or run.learner.arithmetic.paper:
        return None
    paper = Run(run.dataset, run.settings.model_copy(update={"arithmetic": "paper"})).trainer
    ours, theirs = run.trainer.start, paper.start
    stop = run.timeline.clamp(max(1, 50 * MILLISECOND // paper.epoch_work) * paper.epoch_length)
    while ours.step < stop:
        lap, paper_lap = run.trainer.lap(ours, stop), paper.lap(theirs, stop)
        if len(differing := np.flatnonzero(lap.updated != paper_lap.updated)):
            step = ours.step + int(differing[0]) + 1
            last = run.step_between(run.timeline.at(step - 1), run.timeline.at(step))
            message = (
                f"Rounding decides step {step:,}: its score is {last.score!r} in doubles, which causes "
                f"{'an' if last.updated else 'no'} update. On paper it goes the other way."
            )
            return Diagnosis(code="rounding", message=message, fix={"arithmetic": "paper"})
        ours, theirs = lap.end, paper_lap.end
    return None


def not_separable(case: Case) -> Diagnosis | None:
    if case.separable is not False or not _is_flat(case.run):
        return None
    flat = "line" if case.run.seen.shape[1] <= 2 else "flat boundary"
    message = f"No {flat} separates these points, so some will always be wrong: {case.progress}."

    def bends_well(fix: Fix) -> bool:
        """Whether it helps, and not merely by learning the noise."""
        after = case.tried(fix)
        return (
            after is not None
            and case.helps(fix)
            and (after.test_wrong or 0) <= (case.outcome.test_wrong or 0)
        )

    settings = case.run.settings
    afresh = {} if isinstance(getattr(settings, "init", ""), str) else {"init": "zeros"}
    lifts = [{"lift": lift, **afresh} for lift in (["x1*x2"], ["x1^2", "x2^2"], ["x1*x2", "x1^2", "x2^2"])]
    best_lift = min(
        filter(bends_well, lifts), key=lambda fix: (case.tried(fix) or case.outcome).wrong, default=None
    )
    kernel = {"kernel": "rbf", **afresh} if hasattr(settings, "kernel") else change_of_model(settings, "svm")
    models = [kernel, change_of_model(settings, "mlp")]
    fixes = [*([best_lift] if best_lift else []), *filter(bends_well, models)]
    fixes.sort(key=lambda fix: not (case.tried(fix) or case.outcome).is_solved)
    if settings.model == "perceptron" and not fixes:
        fixes = list(filter(case.helps, [{"model": "pocket"}]))
    return Diagnosis(code="not_separable", message=message, fix=next(iter(fixes), {}), alternatives=fixes[1:])


def stuck(case: Case) -> Diagnosis | None:
    outcome = case.outcome
    if outcome.wrong < HIGH or (outcome.epochs < 3 and outcome.status != "converged"):
        return None

    def unsticks(fix: Fix) -> bool:
        after = case.tried(fix)
        return (
            after is not None
            and case.helps(fix)
            and after.lately_wrong < min(2 * HIGH, outcome.lately_wrong / 2)
        )

    fixes: list[Fix] = [{"order": "shuffle"}, {"standardize": True}, {"order": "shuffle", "decay": 1}]
    if isinstance(case.run.learner, Mlp):  # a small network can settle in a poor valley
        fixes = [
            {"init": "xavier"},
            {"seed": (case.run.settings.seed + 1) % 2**32},
            {"hidden": [8, 8], "init": "xavier"},
            *fixes,
        ]
    symptom = "Accuracy is stuck near guessing" if outcome.wrong >= NEAR_CHANCE else "The errors stay high"
    return case.if_fixable("stuck", f"{symptom}: {case.progress}.", *filter(unsticks, fixes))


CAUSES: list[Callable[[Case], Diagnosis | None]] = [
    unscaled_features,
    updates_too_small,
    decayed_away,
    sorted_rows,
    epoch_limit,
    poor_on_test,
    decided_by_rounding,
    oscillating_loss,
    slow_descent,
    stuck_neurons,
]


def diagnose(case: Case) -> list[Diagnosis]:
    if alone := one_class(case) or diverged(case):
        return [alone]
    bias = needs_bias(case)
    causes = [diagnosis for cause in CAUSES if (diagnosis := cause(case))]
    # Being stuck is only a symptom, so it is kept for when no cause with a fix has been found.
    symptom = None if bias or any(diagnosis.fix for diagnosis in causes) else stuck(case)
    return list(filter(None, [bias or not_separable(case), *causes, symptom]))
