from django.dispatch import Signal

# Sent inside the transaction in which results appear or go.
# Arguments: `user_id`, and `attempts`, a list of that user's attempts as they are now stored.
results_changed = Signal()
