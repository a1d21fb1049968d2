# Model-written. Each case has a new world. `changes` is what must differ afterwards: her goods, her
# position, things on the map, and how many goods the trader, Maria and Ada (the speaker) hold.
# Both buyers accept any offer, so the ledger shows the terms that she asked.
has: {wheat: 3, apples: 6}
skills:
  - ["lap: move right 3; move down 3; move left 3; move up 3", "A lap means walk 3 right, 3 down, 3 left and 3 up."]
  - ["lumberjack: chop 2; go farm", "When I say lumberjack, chop 2 trees and go back to the farm."]
  - ["zigzag: repeat 3 (move right 1; move down 1)", "Learn zigzag: right 1, down 1, three times"]

groups:
  tuning:
    - {say: "sell 2 apples, but not for less than 5 euros", changes: {apples: -2, cents: 500, trader: 2}}
    - {say: Harvest the carrots and sell them, changes: {cents: 120, trader: 4}}
    - {say: "A hop means go up 2, then left 1.", then: hop, changes: {x: -1, y: -2, skills: 1}}
    - {say: We need a shed, changes: {shed: 1}}
    - {say: I built a house last year}
    - {say: Plant two carrots and water them, changes: {carrots plots: 2, dry: 0}}
    - {say: Bring me a couple of apples, changes: {apples: -2, ada: 2}}
    - {say: Run a circuit, changes: {x: 0, y: 0, walked: 12}}
    - {say: That lap looked tiring}
    - {say: Walk 2 north and 4 east, changes: {x: 4, y: -2}}
    - {say: Please cut down a tree, changes: {wood: 4}}
    - {say: Apples sell for 2 euros in town}
    - {say: Head over to the market, changes: {in trade centre: 1}}
    - {say: Do the lap twice, changes: {x: 0, y: 0, walked: 24}}
    - {say: Go to the forest and pick 3 apples, changes: {apples: 3, in forest: 1}}
    - {say: "Could you take three steps to the left?", changes: {x: -3, y: 0}}
