def pages(league, *challenges):
    """The addresses of the pages around the table, as the league's owner would visit them."""
    return [
        "/",
        "/boards/",
        "/boards/summit/month/",
        "/boards/summit/best/",
        "/archive/",
        "/practice/",
        "/puzzles/",
        "/fairness/",
        "/how-to-play/summit/",
        "/account/",
        "/account/delete/",
        "/leagues/",
        f"/leagues/{league.pk}/",
        f"/players/{league.owner.username}/",
        *(f"/challenges/{challenge.pk}/" for challenge in challenges),
    ]
