from django.dispatch import Signal

# Each is sent inside the transaction that made the change. Argument: `user_id`.
suspension_changed = Signal()
name_changed = Signal()

# Sent when a newcomer needs an invitation. A receiver returns True if they came by a link of its
# own that serves as one. Argument: `request`.
invitation_wanted = Signal()
