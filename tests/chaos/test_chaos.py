from tests.chaos.run import run


def test_a_short_run_loses_nothing_and_revives_nothing(rig):
    run(rig, messages=640, seed=1, thorough=False)
