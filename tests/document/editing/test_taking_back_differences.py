import random

import pytest

from coscribe_document.editing.differences import differences
from coscribe_document.editing.tokens import flatten, width
from coscribe_document.tree import check
from tests.mutations import mutate
from tests.random_trees import random_document


def size(nodes):
    return sum(map(width, flatten(nodes)))


@pytest.mark.parametrize("seed", range(150))
def test_each_difference_can_be_taken_back_alone_and_all_of_them_make_the_old_tree(seed):
    rng = random.Random(seed)
    old = random_document(rng)
    new = mutate(rng, mutate(rng, old))
    found = list(differences(old, new))
    for difference in found:
        check(difference.taken_back(new))
        assert difference.stop - difference.start == size(difference.old)
    for difference in reversed(found):
        new = difference.taken_back(new)
    assert new == old
