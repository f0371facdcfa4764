import json
from pathlib import Path

from controller.games.catalog import GAMES
from controller.games.defaults import house_game
from controller.odds import classes
from controller.odds.counting.beaten import count_beaten
from controller.odds.counting.dealt import count_dealt
from controller.poker.hands import FIVE_CARD

counted = {classes.dealt_title(size): count_dealt(size) for size in FIVE_CARD.sizes}
for game in map(house_game, GAMES):
    if game.dealer_plays:
        counted[classes.beaten_title(game)] = count_beaten(game)
written = {title: {" ".join(c): n for c, n in each.items()} for title, each in counted.items()}
path = Path(classes.__file__).with_name(classes.COUNTS_FILE)
path.write_text(json.dumps(written, indent=1) + "\n")
print(f"Wrote {path}")
