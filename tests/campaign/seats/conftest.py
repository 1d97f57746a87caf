import pytest

from tests.support.seats import Phones


@pytest.fixture(params=["angoli", "newreality"])
def phones(request):
    made = Phones(request.param)
    with made.campaign:
        yield made
