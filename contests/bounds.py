"""How large things may be. docs/contests.md and docs/clubs.md give the same figures."""

# For those who take turns. All at once, a contest takes everyone whom a night holds.
FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
# Withdrawn players stay on every screen, so there has to be an end to them too.
MOST_ENTRANTS = 16
MOST_NAMES_IN_A_NIGHT = 32
FEWEST_TEAMS, MOST_TEAMS = 2, 6
MOST_ROUNDS = 5
LONGEST_TURN_MINUTES = 30
FEWEST_PIECES, MOST_PIECES = 10, 500
PLAY_OFF_PIECES = 20
WARM_UP_PIECES = 12
COUNT_SECONDS = 20
CARD_SECONDS = 12
# A guess, by which lengths are forecast.
SECONDS_TO_HAND_OVER = 20
LARGEST_HEAD_START = 1_000_000
# More than a night has names, since some may be mistyped or meant as a joke.
MOST_WAITING_REQUESTS = 48

MOST_CLUBS_OF_AN_OWNER = 10
LONGEST_TITLE = 40
NIGHTS_THAT_COUNT, MOST_NIGHTS_THAT_COUNT = 6, 100
MOST_WAITING_LINKS = 50
TURNS_IN_A_PAR = 5
