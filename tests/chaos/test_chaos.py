from tests.chaos import neighbours
from tests.chaos.run import run


def test_a_short_run_loses_nothing_and_revives_nothing(rig):
    run(rig, messages=640, seed=1, thorough=False)


def test_a_quiet_user_is_served_beside_dense_messages_and_floods(rig):
    neighbours.run(rig.stack, seed=1, scale=0.05)
