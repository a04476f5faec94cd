import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import train_test_split

from tests.support import make_dataset, points


@settings(max_examples=300)
@given(
    y=st.lists(st.sampled_from([-1, 1]), min_size=1, max_size=60),
    test_size=st.sampled_from([0.05, 0.1, 0.2, 0.25, 0.3, 1 / 3, 0.5, 0.7, 0.95]),
    seed=st.integers(0, 2**32 - 1),
)
def test_the_split_is_scikit_learns_or_declined_with_a_note(y, test_size, seed):
    rows = list(range(len(y)))
    dataset = make_dataset(points([[row] for row in rows], y, test_size=test_size, seed=seed))
    try:
        train, test = train_test_split(rows, test_size=test_size, stratify=y, random_state=seed)
    except ValueError:
        train, test = rows, []
        assert "too few" in dataset.legend.notes[0]
    assert dataset.x[:, 0].tolist() == train + test
    assert dataset.y.tolist() == np.array(y)[train + test].tolist()
    assert dataset.test.tolist() == [False] * len(train) + [True] * len(test)
