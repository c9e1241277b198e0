"""Web processes import this to send tasks, so the solver is imported only when one runs."""

from uuid import UUID

from celery import shared_task


@shared_task
def appraise_challenge(challenge_id: UUID) -> None:
    from apps.challenges import vetting

    vetting.appraise_challenge(challenge_id)


@shared_task
def search_for_deal(challenge_id: UUID) -> None:
    from apps.challenges import vetting

    vetting.search_for_deal(challenge_id)
