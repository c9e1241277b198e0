from django.dispatch import Signal

# Sent with a `game`. Each receiver returns how many deals of it will soon be taken.
counting_demand = Signal()
