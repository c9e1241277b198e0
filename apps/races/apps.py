from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save, pre_delete
from django.utils.translation import gettext_lazy as _


class RacesConfig(AppConfig):
    name = "apps.races"
    verbose_name = _("Races")

    def ready(self) -> None:
        from apps.accounts.signals import name_changed, suspension_changed
        from apps.deal_pool.signals import counting_demand
        from apps.leagues.models import Membership
        from apps.play.signals import audience_wanted, awaiting_deadline, moderating_result
        from apps.races import receivers
        from apps.races.models import Race

        audience_wanted.connect(receivers.admits_reader)
        awaiting_deadline.connect(receivers.end_round_if_over)
        counting_demand.connect(receivers.count_demand)
        moderating_result.connect(receivers.note_moderation)
        name_changed.connect(receivers.note_new_name)
        suspension_changed.connect(receivers.note_suspension)
        post_save.connect(receivers.note_new_member, Membership)
        post_delete.connect(receivers.note_lost_member, Membership)
        pre_delete.connect(receivers.note_deletion, Race)
