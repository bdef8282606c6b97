"""arxiv-sanity-lite's method: tf-idf of words and pairs, and a linear SVM against all other papers."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC


class Baseline:
    def __init__(self, texts, days):
        """Takes the site's texts by key, and the keys of each day."""
        self.rows, self.days = {key: row for row, key in enumerate(texts)}, days
        self.vectorizer = TfidfVectorizer(
            strip_accents="unicode",
            stop_words="english",
            ngram_range=(1, 2),
            max_features=20_000,
            sublinear_tf=True,
            max_df=0.1,
            min_df=5,
        )
        self.papers = self.vectorizer.fit_transform(map(_joined, texts.values()))

    def orders(self, liked, own_keys=()):
        """Each day's keys, best first. `own_keys` are those of the liked papers that the site holds."""
        others = np.setdiff1d(np.arange(len(self.rows)), [self.rows[key] for key in own_keys])
        taught = sparse.vstack([self.vectorizer.transform(map(_joined, liked)), self.papers[others]])
        model = LinearSVC(class_weight="balanced", C=0.01, random_state=0)
        model.fit(taught, np.arange(taught.shape[0]) < len(liked))
        scores = model.decision_function(self.papers)
        return {day: sorted(keys, key=lambda key: -scores[self.rows[key]]) for day, keys in self.days.items()}


def _joined(text):
    return f"{text.title} {text.abstract}"
