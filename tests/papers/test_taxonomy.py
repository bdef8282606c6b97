import pytest

from papers import taxonomy

SUBJECTS = {**taxonomy.CATEGORIES, **taxonomy.ARCHIVES, **taxonomy.FIELDS}


def test_every_category_belongs_to_one_of_eight_fields():
    assert (len(taxonomy.CATEGORIES), len(taxonomy.FIELDS)) == (149, 8)
    for code, category in taxonomy.CATEGORIES.items():
        assert taxonomy.CODE_PATTERN.fullmatch(code)
        assert code in taxonomy.FIELDS[category.field].categories


@pytest.mark.parametrize(
    ("code", "canonical"),
    [
        ("cs.NA", "math.NA"),
        ("cs.SY", "eess.SY"),
        ("math.IT", "cs.IT"),
        ("math.MP", "math-ph"),
        ("q-fin.EC", "econ.GN"),
        ("stat.TH", "math.ST"),
        ("cmp-lg", "cs.CL"),
        ("solv-int", "nlin.SI"),
        ("CS.dc", "cs.DC"),
        ("Cond-Mat", "cond-mat"),
    ],
)
def test_aliases_subsumed_archives_and_any_letter_case_lead_to_one_code(code, canonical):
    assert taxonomy.is_known(code)
    assert taxonomy.canonical(code) == taxonomy.subject(code).code == canonical


def test_a_category_and_its_alias_count_once():
    assert taxonomy.canonical_categories(["cs.NA", "cs.LG", "math.NA"]) == ("math.NA", "cs.LG")


def test_an_unknown_category_stands_for_itself():
    unknown = taxonomy.subject("cs.ZZ")
    assert not taxonomy.is_known("cs.ZZ")
    assert (unknown.code, unknown.name, unknown.categories) == ("cs.ZZ", "cs.ZZ", {"cs.ZZ"})


def test_an_archive_covers_its_aliases_and_its_bare_name():
    assert {"cs.DC", "math.NA", "eess.SY"} <= taxonomy.subject("cs").categories
    assert {"astro-ph", "astro-ph.CO"} <= taxonomy.subject("astro-ph").categories
    assert "quant-ph" in taxonomy.subject("grp_physics").categories - taxonomy.subject("physics").categories


def test_short_names_belong_to_real_subjects_and_tell_categories_apart():
    assert taxonomy.SHORT_NAMES.keys() <= SUBJECTS.keys()
    names = [category.name for category in taxonomy.CATEGORIES.values()]
    assert sorted(names) == sorted(set(names))
