"""Jobs that run at once."""

import threading
import warnings

import joblib
import pytest

from bvtui.core.errors import BadInput
from bvtui.core.jobs import Abandoned, Leash, Progress, as_job, finish
from bvtui.core.overlap import together
from bvtui.core.workers import in_threads


def failing(error):
    yield Progress(0)
    raise error


def test_they_really_overlap_and_keep_their_order():
    both = threading.Barrier(2, timeout=30)
    jobs = (as_job(lambda name=name: (both.wait(), name)[1]) for name in "ab")
    assert finish(together(*jobs)) == ["a", "b"]


def test_a_refusal_costs_only_its_own_job_and_a_fault_is_raised():
    refusal = BadInput("no")
    assert finish(together(failing(refusal), as_job(lambda: 1))) == [refusal, 1]
    with pytest.raises(KeyError):
        finish(together(failing(KeyError()), as_job(lambda: 1)))


def test_under_a_back_end_of_the_callers_they_stay_on_its_thread():
    with joblib.parallel_config(backend="threading"):
        assert finish(together(*(as_job(threading.get_ident) for _ in "ab"))) == [threading.get_ident()] * 2


def test_abandoning_them_ends_every_thread():
    leash, threads = Leash(), set()

    def endless():
        while True:
            threads.add(threading.current_thread())
            leash.abandoned = len(threads) == 2
            yield Progress(0)

    with pytest.raises(Abandoned):
        leash.advance(together(endless(), endless()))
    assert len(threads) == 2 and not any(thread.is_alive() for thread in threads)


def test_fits_in_threads_leave_the_callers_warning_filters_as_they_were():
    def as_scikit_learn_can():
        warnings.resetwarnings()
        for message in ("`sklearn.utils.parallel.delayed` should be used with", "another"):
            warnings.warn(message, stacklevel=1)

    with warnings.catch_warnings(record=True) as heard:
        before = list(warnings.filters)
        in_threads([joblib.delayed(as_scikit_learn_can)()])
        assert warnings.filters == before and [str(each.message) for each in heard] == ["another"]
