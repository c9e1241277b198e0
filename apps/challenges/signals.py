from django.dispatch import Signal

# Sent after the write that voids a challenge. Argument: `challenge_id`.
challenge_voided = Signal()
