from papers.picks.engine.spelling import telling_words


def test_a_number_tells_nothing_unless_it_is_one_of_a_pair():
    assert telling_words([(3, "Two"), (2, "makes"), (1, "gate")], count=2) == ["gate"]
    assert telling_words([(3, "two"), (2, "two-qubit"), (1, "gate")], count=2) == ["two-qubit", "gate"]
