"""Adds a town's places and residents to a world, and removes them again."""

from agents.town import actions
from agents.town.scene import RESIDENT, Scene
from agents.town.state import DerivedText, Fact, Resident, Town
from agents.town.validation import default_places
from agents.town.workflow import Workflow
from agents.world import Goods, Refusal, World, read_goods, rules


def create_town(workflow: Workflow, world: World, seed: int, private_to: int = 0) -> Town:
    """Builds the places and moves the residents in, asleep. Raises Refusal."""
    taken = {name.casefold() for name in world.inhabitants}
    if clash := next((name for name in workflow.characters if name.casefold() in taken), None):
        raise Refusal(f"someone called {clash} already lives in this world")
    town = Town(seed, private_to, facts=[Fact(*edge) for edge in workflow.facts])
    paths = {name: name for name in default_places()}
    for site in workflow.places:
        if site.name not in default_places():
            paths[site.name] = rules.add_place(
                world, site.name, paths[site.within], site.usage
            ).path
    town.places = {site.name: paths[site.name] for site in workflow.places} | paths
    for name, character in workflow.characters.items():
        rules.settle(world, name, paths[character.home], RESIDENT)
        for goods in character.holdings:
            world.ledger.add(name, read_goods(goods))
        town.residents[name] = Resident(
            name,
            character.home,
            facts=[Fact(*edge) for edge in character.facts],
            notes={key: DerivedText(value) for key, value in character.notes.items()},
        )
    return town


def give_starting_knowledge(scene: Scene) -> None:
    """Gives the actor what the workflow says they know at the start."""
    character = scene.workflow.characters[scene.actor]
    for text in character.memories:
        scene.remember(scene.actor, text, 0.6)
    for text in character.news:
        actions.news(scene, text)


def remove_town(town: Town, world: World) -> None:
    """Removes the town. The residents' goods go too, so that starting again creates no surplus."""
    for name in town.residents:
        world.inhabitants.pop(name, None)
        for item, amount in world.ledger.holdings(name).items():
            world.ledger.remove(name, Goods(item, amount))
    for path in set(town.places.values()) - set(default_places()):
        world.places.pop(path, None)
