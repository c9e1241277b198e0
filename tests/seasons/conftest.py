import pytest

from apps.leagues import members
from tests.support.factories import make_user


@pytest.fixture
def league(user):
    return members.create_league(user, "The Ridge")


@pytest.fixture
def join(league):
    def new_member(name):
        member = make_user(name)
        members.join(member, league.invite_token)
        return member

    return new_member
