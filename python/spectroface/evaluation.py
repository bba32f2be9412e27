"""Measuring a method on labelled photos."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from ._native import (
    C,
    Owner,
    Progress,
    c_rate,
    c_text,
    callback,
    check,
    choose,
    create,
    ffi,
    lib,
    optional_number,
    reporting,
    runtime,
    text,
)
from .errors import ArgumentError
from .faces import Choice, Face, detector_for, find_options
from .inputs import Sample, Samples, as_samples, c_samples

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Describe: TypeAlias = "Callable[[Face], ArrayLike]"
Fit: TypeAlias = Callable[[list[Face], list[int]], object]


class Rate(NamedTuple):
    """A fraction with its 95% interval."""

    value: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"{self.value:.2%} ({self.low:.1%} to {self.high:.1%})"


class Point(NamedTuple):
    threshold: float
    false_accept: float
    true_accept: float


@dataclass(slots=True)
class Trial:
    """One search."""

    run: int
    probe: Sample
    stranger: bool
    nearest: Sample | None
    rank: int | None  # of the probe's own person, up to 20
    status: str
    score: float | None


@dataclass(slots=True)
class Comparison:
    """A paired permutation test, which takes people and not photos as independent."""

    gain: float | None  # this method's share of successes less the baseline's
    p_value: float | None
    searches: int
    only_baseline: int
    only_this: int


@dataclass
class Report(Owner):
    """The fields are those of the command `eval`. Counts are of the first run."""

    method: str
    runs: int
    seed: int
    people: int
    enrolled: int
    probes: int
    strangers: int
    refused: int
    no_face: int
    not_enrolled: int
    rank1: Rate | None
    matched: Rate | None
    misnamed: Rate | None
    strangers_named: Rate | None
    rank1_spread: float
    eer: float | None
    cmc: list[float] = field(repr=False)
    feature_rank1: dict[int, float] = field(repr=False)  # of each feature that votes
    roc: list[Point] = field(repr=False)
    open_set: list[Point] = field(repr=False)
    trials: list[Trial] = field(repr=False)

    def compare(self, baseline: "Report", on: Literal["rank1", "matched"] = "rank1") -> Comparison:
        """Tests this method against another that was measured on the same splits."""
        success = choose(
            "on", on, {"rank1": lib.SPF_SUCCESS_RANK1, "matched": lib.SPF_SUCCESS_NAMED}
        )
        test = ffi.new("spf_comparison *")
        check(lib.spf_report_compare(test, baseline._handle, self._handle, success))
        figures = optional_number(test.gain), optional_number(test.p_value)
        return Comparison(*figures, test.searches, test.only_first, test.only_second)


def _read_rate(rate: C) -> Rate | None:
    return None if optional_number(rate.value) is None else Rate(rate.value, rate.low, rate.high)


def _read_curve(points: C, count: int) -> list[Point]:
    return [Point(p.threshold, p.false_accept, p.true_accept) for p in points[0:count]]


def _read_trial(trial: C, samples: list[Sample], first: C) -> Trial:
    probe = samples[trial.photo]
    nearest = samples[trial.best - first] if trial.best else None
    status = text(lib.spf_verdict_name(trial.verdict)) if probe.face else "no_face"
    score = optional_number(trial.score)
    return Trial(trial.run, probe, trial.stranger, nearest, trial.rank or None, status, score)


def _read_report(r: C, samples: list[Sample], first: C) -> Report:
    counts = "runs seed people enrolled probes strangers refused no_face not_enrolled rank1_spread"
    rates = "rank1 matched misnamed strangers_named"
    fields = {name: getattr(r, name) for name in counts.split()}
    fields |= {name: _read_rate(getattr(r, name)) for name in rates.split()}
    report = Report(
        method=text(r.method),
        eer=optional_number(r.equal_error),
        cmc=list(r.cmc),
        feature_rank1={r.voter_number[i]: r.voter_rank1[i] for i in range(r.voters)},
        roc=_read_curve(r.roc, r.roc_count),
        open_set=_read_curve(r.open_set, r.open_set_count),
        trials=[_read_trial(trial, samples, first) for trial in r.trials[0 : r.trial_count]],
        **fields,
    )
    report._owned = r
    return report


class _Custom:
    """A caller's method. Each face is described once, or once after each fit."""

    def __init__(self, describe: Describe, fit: Fit | None, samples: list[Sample]) -> None:
        self.describe, self.fit = describe, fit
        self.faces = {sample.face._handle: sample.face for sample in samples if sample.face}
        self.features: dict[C, C] = {}


@callback("spf_status(void *, spf_face **, uint32_t *, size_t)", on_error=lib.SPF_ERR_CANCELLED)
def _on_fit(user: C, faces: C, people: C, count: int) -> C:
    custom = ffi.from_handle(user)
    custom.features.clear()
    custom.fit([custom.faces[face] for face in faces[0:count]], list(people[0:count]))
    return lib.SPF_OK


@callback("spf_status(float **, size_t *, void *, spf_face *)", on_error=lib.SPF_ERR_CANCELLED)
def _on_describe(values: C, count: C, user: C, face: C) -> C:
    import numpy as np

    custom = ffi.from_handle(user)
    if face not in custom.features:
        given = np.asarray(custom.describe(custom.faces[face]))
        floats = given.astype(np.float32, order="C", casting="same_kind")
        custom.features[face] = ffi.from_buffer("float[]", floats)
    values[0], count[0] = custom.features[face], len(custom.features[face])
    return lib.SPF_OK


def _evaluate_custom(custom: _Custom, feature_line: bool, protocol: C) -> C:
    name = c_text(getattr(custom.describe, "__name__", type(custom.describe).__name__))
    fields = (
        name,
        _on_fit if custom.fit else ffi.NULL,
        _on_describe,
        feature_line,
        ffi.new_handle(custom),
    )
    method = ffi.new("spf_custom_method *", fields)
    return create("spf_report", lib.spf_evaluate_custom, lib.spf_report_free, method, protocol)


def _load_sets(
    given: dict[str, Samples | None],
    detector: int,
    cropped: bool,
    face: Choice | None,
    threads: int,
) -> dict[str, list[Sample]]:
    """Chooses faces as the command does."""
    finds = {name: find_options(detector, cropped, face or "largest") for name in given}
    finds["padding"] = find_options(detector, False, "center")
    if given["probe"] is not None:
        finds["enroll"] = find_options(detector, cropped, face or "dominant", upright=True)
    sets = {name: as_samples(given[name] or [], finds[name], threads) for name in given}
    for sample in sets["enroll"] + sets["probe"] + sets["padding"]:
        if not (sample.name or sample.id):
            raise ArgumentError(f"{sample.path}: nothing says whose photo this is")
    return sets


def evaluate(
    enroll: Samples,
    probe: Samples | None = None,
    *,
    method: "str | Describe | None" = None,
    fit: Fit | None = None,
    feature_line: bool = False,
    strangers: Samples | None = None,
    padding: Samples | None = None,
    per_person: int = 0,
    people: int = 0,
    splits: int | None = None,
    seed: int = 1,
    false_match: float | None = None,
    pairs: bool = True,
    cropped: bool = False,
    face: Choice | None = None,
    threads: int = 0,
    progress: Progress | None = None,
) -> Report:
    """Measures a method as the command `eval` does. Without `probe`, `enroll` is split at random.

    A set is folders, lists, or samples from load(). `method` may be a function from a Face to its
    features, which are compared by Euclidean distance, or with `feature_line` as classifier=nfl
    does. `fit(faces, people)` then starts each run, with its enrolled faces and their people's
    numbers.
    """
    if (fit or feature_line) and not callable(method):
        raise ArgumentError("fit and feature_line are for a method that is a function")
    detector = lib.SPF_DETECTOR_CASCADE if callable(method) else detector_for(method)
    given = {"enroll": enroll, "probe": probe, "strangers": strangers, "padding": padding}
    sets = _load_sets(given, detector, cropped, face, threads)
    samples = [sample for each in sets.values() for sample in each]
    array, fields, offset = c_samples(samples), dict[str, C](), 0
    for name, each in sets.items():
        fields[name], offset = (array + offset, len(each)), offset + len(each)
    fields |= {
        "per_person": per_person or int(probe is None),
        "people": people,
        "runs": splits if splits is not None else 10 if probe is None or people else 1,
        "seed": seed,
        "false_match": c_rate(false_match),
        "pairs": pairs,
        "runtime": runtime(threads),
    }
    protocol = ffi.new("spf_protocol *", fields)
    with reporting(progress):
        if callable(method):
            report = _evaluate_custom(_Custom(method, fit, samples), feature_line, protocol)
        else:
            report = create(
                "spf_report", lib.spf_evaluate, lib.spf_report_free, c_text(method), protocol
            )
    return _read_report(report, samples, array)
