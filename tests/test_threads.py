import pytest

from course_utils import threads


@pytest.mark.parametrize(
    ("asked", "expected"), [("1", 1), ("3,1", 3), ("64", 8), ("0", 8), ("many", 8), ("", 8)]
)
def test_the_count_keeps_to_omp_num_threads_and_to_the_cores(monkeypatch, asked, expected):
    monkeypatch.setattr(threads.joblib, "cpu_count", lambda: 8)
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert threads.count() == expected
