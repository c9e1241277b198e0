from django.dispatch import Signal

# Sent inside the transaction in which results appear or go.
# Arguments: `user_id`, and `attempts`, a list of that user's attempts as they are now stored.
results_changed = Signal()

# Sent before staff remove or restore a result, outside that transaction. Argument: `attempt_id`.
result_will_change = Signal()

# Sent as staff remove or restore a result, in that transaction, before the attempt is locked.
# Argument: `attempt_id`.
moderating_result = Signal()

# Sent for someone else's attempt that is neither secret nor public. A receiver returns True if the
# reader may see it. Arguments: `attempt`, and the reader's `user_id`.
audience_wanted = Signal()

# Sent when an ended attempt is read whose cards are secret until its deadline. A receiver may
# bring that forward. Argument: `attempt`.
awaiting_deadline = Signal()
