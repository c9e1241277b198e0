from datetime import UTC, datetime

# Where tests start their clocks: far from the ends of a day, a month and a year.
NOON = datetime(2027, 3, 15, 12, tzinfo=UTC)
