from django.dispatch import Signal

# Each is sent inside the transaction that made the change. Argument: `user_id`.
suspension_changed = Signal()
name_changed = Signal()
