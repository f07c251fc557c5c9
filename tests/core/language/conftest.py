import pytest

from kibitz.core.language import catalogues, choice


@pytest.fixture(autouse=True)
def forgetful():
    """What a process looks up once, each test looks up anew."""
    caches = choice.current, catalogues.serving, catalogues._chain, catalogues._loaded
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()
    catalogues.problems.clear()
