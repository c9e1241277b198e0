from apps.engine.position import Position
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower

GAMES: dict[str, type[Position]] = {Summit.game: Summit, Sunflower.game: Sunflower}
