from tests.stacks import api_client, counts, eventually, say


def test_a_full_lane_is_429_and_leaves_the_other_lane_open(another_stack, user):
    with another_stack(max_backlog=3) as stack, api_client(stack) as api:
        extractor = stack.supervisor.stop("extractor")
        assert say(api, user, "I like tea.", "I like jazz.", "I like chess.", imported=True).status_code == 202

        refused = say(api, user, "I like opera.", imported=True)
        assert refused.status_code == 429
        assert int(refused.headers["Retry-After"]) > 0
        assert "bulk" in refused.json()["detail"]
        assert say(api, user, "I live in Riga.").status_code == 202
        assert counts(api, user)["pending"] == 4

        stack.supervisor.resume(extractor)
        eventually(lambda: say(api, user, "I like opera.", imported=True).status_code == 202)
