from django.dispatch import Signal

# Each is sent inside the transaction that makes the change, with the league locked.

# Someone has left, been removed or deleted their account. Arguments: `league_id` and `user_id`.
member_left = Signal()
# Its last member has gone, and its row is about to be deleted. Argument: `league_id`.
league_ending = Signal()
