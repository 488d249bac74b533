"""The service's own limits, each set above what users really bring. docs/deployment.md lists them."""

from hashmark.limits import KIB, MIB

MAX_SMALL_BODY_BYTES = 32 * KIB  # one situation, or a live frame or two
MAX_LIVE_OBJECTS = 64  # in such a body, since 32 KiB can also hold a whole play, tersely written
MAX_SHORT_BODY_BYTES = 1 * MIB  # a play of ten seconds, indented
MAX_SHORT_PLAY_OBJECTS = 3_000  # 22 players for 13 seconds
MAX_SHORT_BATCH_ROWS = 100
MAX_POSTED_SCOREBOARDS = 500  # in one array; a long game has 250
MAX_POSTED_PLAY_OBJECTS = 6_500  # and arrays, in a game's play: 22 players for 10 s, at 25 frames a second
MAX_WAITING_PLAYS = 32  # posted to one worker and not yet stored: two for each game of a Sunday
MAX_FEED_BYTES = 4 * MIB  # ESPN's summary of a whole game is about 1 MB
MAX_UPLOAD_BYTES = 128 * MIB  # a season of nflverse play-by-play is 110 MB as CSV
MAX_JSON_CONTAINERS = 50_000  # objects and arrays; the longest play has 26,000
MAX_JSON_VALUES = 400_000  # 10,000 situations with every field have 340,000
MAX_TRACKING_FILES = 12  # in one upload
MAX_TRACKING_BYTES = 256 * MIB  # once decompressed; a week of the 2021 Big Data Bowl is about 150 MB
MAX_TRACKING_ROWS = 2_000_000
MAX_BATCH_ROWS = 10_000
MAX_FILE_ROWS = 100_000  # in a file of situations; a season of play-by-play has 50,000
MAX_ANSWER_BYTES = 160 * MIB  # a season of nflverse play-by-play with its answers is 120 MB as CSV
MAX_UNREAD_BYTES = 64 * MIB  # of a queue's answers. Past it, the next job waits for clients to read them.
