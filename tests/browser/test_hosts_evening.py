"""An office's first evening on its own private site, all through the pages."""

import csv

import pytest
from playwright.sync_api import expect

from apps.operations import embedded
from tests.browser.race import RaceClock, RacePage
from tests.browser.table import SUMMIT, Table
from tests.support.chats import ChatEndpoint
from tests.support.factories import make_user
from tests.support.pool import fill_pool
from tests.support.provider import NAME, Provider, sign_in_at_provider

CLUB = "Peña Müller & Co"
FIGURES = ("Score", "Moves", "Points")
PASSWORD = "a-long-evening"


@pytest.fixture
def provider(site, settings):
    with Provider() as provider:
        settings.OIDC = provider.setting(site.url)
        yield provider


@pytest.fixture
def chat(monkeypatch, request):
    """With the worker that posts to it. The others would spend the evening solving deals."""
    monkeypatch.setattr(embedded, "WORKERS", [("chats",)])
    request.getfixturevalue("worker")
    with ChatEndpoint() as endpoint:
        yield endpoint


def test_the_hosts_evening(new_page, site, settings, provider, chat, time_machine):
    settings.PRIVATE = settings.INVITATION_ONLY = True
    settings.SITE_URL = site.url
    race_clock = RaceClock(time_machine)
    fill_pool("summit", 1)
    provider.add("7", preferred_username="José")
    admin = make_user("ann", is_staff=True, is_superuser=True)
    admin.set_password(PASSWORD)
    admin.save()

    # Ann signs in, names the site, makes an invitation and adds the office's chat.
    page = new_page()
    ann = RacePage(page)
    page.goto("/")
    page.get_by_label("Username or email").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    ann.button("Sign in").click()
    page.get_by_label("Name", exact=True).fill(CLUB)
    ann.button("Make a link and QR code").click()
    invitation = page.locator(".setup-link").inner_text()
    ann.button("Add a chat").click()
    page.get_by_label("Address").fill(chat.address)
    ann.button("Save").click()
    page.get_by_role("link", name="View site").click()
    expect(page.locator(".brand")).to_have_text(CLUB)
    page.get_by_role("link", name="Races", exact=True).first.click()
    ann.button("Race friends").first.click()
    expect(ann.roster).to_have_text(["ann"])

    # José's phone is in Spanish. The race's link shows him nothing until he is in.
    phone = new_page(width=390, height=664, locale="es-ES")
    jose = RacePage(phone)
    phone.goto(page.url)
    expect(phone.locator(".brand")).to_have_text(CLUB)
    expect(phone.get_by_text("Este sitio es privado.")).to_be_visible()
    expect(phone.get_by_text("ann", exact=True)).to_have_count(0)
    phone.goto(invitation)
    phone.get_by_role("link", name=f"Entrar con {NAME}").tap()
    sign_in_at_provider(phone, "7")
    expect(phone.get_by_label("Tu nombre")).to_have_value("José")
    jose.button("Usar este nombre").tap()
    jose.button("Unirme a la carrera").tap()
    expect(ann.roster).to_have_text(["ann", "José"])

    ann.button("Start the race").click()
    ann.expect_state("countdown")
    race_clock.end_state(ann.race())
    for racer in (ann, jose):
        racer.check_the_time()
    anns, joses = ann.dealt("ann"), jose.dealt("José")
    anns.play(SUMMIT[:2])
    anns.resign()
    joses.play(SUMMIT[:6], Table.by_touch)
    jose.button("Rendirse").tap()
    assert chat.posts == []
    jose.button("Sí, me rindo").tap()
    expect(phone.get_by_role("list", name="Podio").locator("li")).to_contain_text(
        ["2 puntosJosé", "1 puntoann"]
    )

    assert chat.hears("🥇").splitlines() == [
        f"🏁 {CLUB} · The race is over",
        "🏔️ Summit Solitaire race · 2 players",
        "🥇 José · 2 points",
        "🥈 ann · 1 point",
        f"{site.url}/races/",
    ]

    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines())) == [
        ["Rank", "Player", "Points", *(f"Round 1 · {each}" for each in FIGURES), "Bot"],
        ["1", "José", "2", "110", "6", "2", "No"],
        ["2", "ann", "1", "10", "2", "1", "No"],
    ]
    assert len(chat.posts) == 1
