import json

import pytest

from benchmarks.datasets import MissingData, histories


def test_locomo_in_its_original_shape(tmp_path):
    turns = [
        {"speaker": "Ada", "dia_id": "D1:1", "text": "Look!", "blip_caption": "a kite"},
        {"speaker": "Bo", "dia_id": "D1:2", "text": "Nice."},
    ]
    conversation = {"speaker_a": "Ada", "session_1": turns, "session_1_date_time": "1:05 pm on 8 May, 2023"}
    qa = [
        {"question": "What flew?", "evidence": ["D1:1; D1:2", "D9:9"], "category": 1},
        {"question": "What sank?", "evidence": ["D1:1"], "category": 5},
    ]
    (tmp_path / "locomo10.json").write_text(json.dumps([{"sample_id": "s", "conversation": conversation, "qa": qa}]))
    [history] = histories(tmp_path, "locomo")
    first = history.messages[0]
    assert (first["name"], first["content"], first["timestamp"][:16]) == (
        "Ada",
        "Look! [photo: a kite]",
        "2023-05-08T13:05",
    )
    assert [question.evidence for question in history.questions] == [["D1:1", "D1:2"]]


def test_longmemeval_in_its_original_shape(tmp_path):
    sample = {
        "question_id": "q",
        "question_type": "single-session-user",
        "question": "What flew?",
        "question_date": "2023/05/30 (Tue) 23:40",
        "haystack_dates": ["2023/05/20 (Sat) 02:21"],
        "haystack_sessions": [
            [{"role": "user", "content": "Hi"}, {"role": "user", "content": "A kite", "has_answer": True}]
        ],
    }
    (tmp_path / "longmemeval_s_cleaned.json").write_text(json.dumps([sample, sample | {"question_id": "q_abs"}]))
    [history] = histories(tmp_path, "longmemeval")
    assert (history.questions[0].evidence, history.questions[0].asked_at.day) == (["s0:1"], 30)


def test_missing_data_says_where_to_get_it(tmp_path):
    with pytest.raises(MissingData, match="snap-research/locomo"):
        histories(tmp_path, "locomo")
