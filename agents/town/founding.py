"""How a town comes into a world, and how it leaves."""

from agents.town import verbs
from agents.town.checking import landmarks
from agents.town.scene import RESIDENT, Scene
from agents.town.state import Fact, Line, Resident, Town
from agents.town.workflow import Workflow
from agents.world import Goods, Refusal, World, read_goods, rules


def found(workflow: Workflow, world: World, seed: int, private_to: int = 0) -> Town:
    """Builds the places and moves the residents in, asleep. Raises Refusal."""
    taken = {name.casefold() for name in world.inhabitants}
    if clash := next((name for name in workflow.cast if name.casefold() in taken), None):
        raise Refusal(f"someone called {clash} already lives in this world")
    town = Town(seed, private_to, facts=[Fact(*edge) for edge in workflow.facts])
    paths = {name: name for name in landmarks()}
    for site in workflow.places:
        if site.name not in landmarks():
            paths[site.name] = rules.add_place(
                world, site.name, paths[site.within], site.usage
            ).path
    town.places = {site.name: paths[site.name] for site in workflow.places} | paths
    for name, character in workflow.cast.items():
        rules.settle(world, name, paths[character.home], RESIDENT)
        for goods in character.holdings:
            world.ledger.add(name, read_goods(goods))
        town.residents[name] = Resident(
            name,
            character.home,
            facts=[Fact(*edge) for edge in character.facts],
            notes={key: Line(value) for key, value in character.notes.items()},
        )
    return town


def brief(scene: Scene) -> None:
    """Gives the actor what the workflow says they know at the start."""
    character = scene.workflow.cast[scene.actor]
    for text in character.memories:
        scene.remember(scene.actor, text, 0.6)
    for text in character.news:
        verbs.news(scene, text)


def dissolve(town: Town, world: World) -> None:
    """The residents take their goods with them, so that starting again mints nothing."""
    for name in town.residents:
        world.inhabitants.pop(name, None)
        for item, amount in world.ledger.holdings(name).items():
            world.ledger.remove(name, Goods(item, amount))
    for path in set(town.places.values()) - set(landmarks()):
        world.places.pop(path, None)
