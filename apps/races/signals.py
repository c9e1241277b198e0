from django.dispatch import Signal

# Sent inside the transaction that finishes a race. Arguments: `race`, and `at`, when it ended.
race_finished = Signal()
