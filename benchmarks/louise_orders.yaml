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
    - {say: Do the lap twice, changes: {x: 0, y: 0, walked: 24}}
    - {say: Apples sell for 2 euros in town}
    - {say: Go to the forest and pick 3 apples, changes: {apples: 3, in forest: 1}}
    - {say: Run a circuit, changes: {x: 0, y: 0, walked: 12}}
    - {say: Head over to the market, changes: {in trade centre: 1}}
    - {say: Plant two carrots and water them, changes: {carrots plots: 2, dry: 0}}
    - {say: That lap looked tiring}
    - {say: "Could you take three steps to the left?", changes: {x: -3, y: 0}}
    - {say: Harvest the carrots and sell them, changes: {cents: 120, trader: 4}}
    - {say: Take four paces to your right, changes: {x: 4, y: 0}}
    - {say: "go down 2 and then left 3", changes: {x: -3, y: 2}}
    - {say: "Would you mind stepping one tile north?", changes: {x: 0, y: -1}}
    - {say: Geh 5 Schritte nach links, changes: {x: -5, y: 0}}
    - {say: Off to the village with you, changes: {in village: 1}}
    - {say: Take a walk to the woods, changes: {in forest: 1}}
    - {say: Fell three pines, changes: {wood: 12}}
    - {say: I need you to collect 8 logs, changes: {wood: 8}}
    - {say: "Put up a fence, please", changes: {fence: 1, wood: any}}
    - {say: "Can you build us a house?", changes: {house: 1}}
    - {say: Plough 3 new plots, changes: {farmland: 3}}
    - {say: Sow wheat in 4 plots, changes: {wheat plots: 4}}
    - {say: "Plant one apple seed, then water it", changes: {apples plots: 1, dry: 0}}
    - {say: The carrots are ripe. Bring them in., changes: {carrots: 4}}
    - {say: Harvest everything in the field, changes: {wheat: 3, carrots: 4, apples: 6}}
    - {say: Pick 4 apples in the forest, changes: {apples: 4, in forest: 1}}
    - {say: Find 2 stones, changes: {stones: 2}}
    - {say: Go and grab your axe, changes: {axe: 1}}
    - {say: "Can I have one of your apples?", changes: {apples: -1, ada: 1}}
    - {say: Hand Maria 2 wheat as a gift, changes: {wheat: -2, maria: 2}}
    - {say: Put 3 apples down on the ground, changes: {apples: -3}}
    - {say: Sell off all your wheat, changes: {wheat: -3, cents: 120, trader: 3}}
    - {say: Sell Maria 4 apples at 60 cents each, changes: {apples: -4, cents: 240, maria: 4}}
    - {say: "Vends 3 pommes pour 2 euros", changes: {apples: -3, cents: 200, trader: 3}}
    - {say: Chop one tree and then head to the village, changes: {wood: 4, in village: 1}}
    - {say: Let me see that zigzag of yours, changes: {x: 3, y: 3}}
    - {say: "Run three laps!", changes: {x: 0, y: 0, walked: 36}}
    - {say: Time for your lumberjack routine, changes: {wood: 8}}
    - {say: "When I say scoot, go 2 to the right and 1 up", then: scoot, changes: {x: 2, y: -1, skills: 1}}
    - {say: "New trick, called timber: you chop down one tree", then: timber, changes: {wood: 4, skills: 1}}
    - {say: "Good morning, lovely weather for farming"}
    - {say: My grandfather used to chop 20 trees a day}
    - {say: "Don't sell any apples"}
    - {say: You did that zigzag really well}
    - {say: "Is it hard to build a house?"}
    - {say: Maria paid 3 euros for wheat yesterday}
    - {say: The forest is to the right of the farm}
    - {say: I ran 5 laps this morning}
    - {say: No need to water anything}
    - {say: Carrots are my favourite vegetable}

  rows:
    - {say: sell 2 wheat for 3 euros each, changes: {wheat: -2, cents: 600, trader: 2}}
    - {say: "Could you sell two of your wheat at 3 euros a piece?", changes: {wheat: -2, cents: 600, trader: 2}}
    - {say: "take 2 wheat to the trader and charge €3 per unit", changes: {wheat: -2, cents: 600, trader: 2}}
    - {say: "I want 3 euros for each wheat. Sell 2.", changes: {wheat: -2, cents: 600, trader: 2}}
    - {say: "sell one apple to Maria for 1,50", has: {apples: 4}, changes: {apples: -1, cents: 150, maria: 1}}
    - {say: "Let Maria buy a single apple, price 1,50", has: {apples: 4}, changes: {apples: -1, cents: 150, maria: 1}}
    - {say: "for 1,50 euros, sell Maria 1 apple", has: {apples: 4}, changes: {apples: -1, cents: 150, maria: 1}}
    - {say: "Maria wants an apple. Sell her one for one euro fifty", has: {apples: 4}, changes: {apples: -1, cents: 150, maria: 1}}
    - {say: "sell 2 apples, but not for less than 5 euros", changes: {apples: -2, cents: 500, trader: 2}}
    - {say: "Sell two apples and don't go below 5 euros", changes: {apples: -2, cents: 500, trader: 2}}
    - {say: "get at least 5 euros for 2 of your apples", changes: {apples: -2, cents: 500, trader: 2}}
    - {say: "put 2 apples up for sale, minimum 5 euros for the pair", changes: {apples: -2, cents: 500, trader: 2}}
    - {say: Skip the zigzag}
    - {say: "No zigzag today, thanks"}
    - {say: "You needn't bother with the zigzag"}
    - {say: "let's give the zigzag a miss"}

  orders:
    - {say: "shuffle 2 tiles to the left", changes: {x: -2, y: 0}}
    - {say: "up 3, right 1. go!", changes: {x: 1, y: -3}}
    - {say: "could you walk four steps south for me", changes: {x: 0, y: 4}}
    - {say: Camina 3 pasos a la derecha, changes: {x: 3, y: 0}}
    - {say: "make your way to the village pls", changes: {in village: 1}}
    - {say: "I'd like you in the forest", changes: {in forest: 1}}
    - {say: "go see whats happening at the market", changes: {in trade centre: 1}}
    - {say: cut down two trees, changes: {wood: 8}}
    - {say: "we need 16 wood, get chopping", changes: {wood: 16}}
    - {say: "build me a little shed", changes: {shed: 1}}
    - {say: "time to make yourself a house", changes: {house: 1}}
    - {say: "dig 2 more plots", changes: {farmland: 2}}
    - {say: "plant 3 carrots", changes: {carrots plots: 3}}
    - {say: "put in two wheat and give them some water", changes: {wheat plots: 2, dry: 0}}
    - {say: "bring in the wheat would you", changes: {wheat: 3}}
    - {say: "Ernte die Karotten", changes: {carrots: 4}}
    - {say: "gather 2 wild apples in the woods", changes: {apples: 2, in forest: 1}}
    - {say: "pick up three rocks", changes: {stones: 3}}
    - {say: "fetch the hoe", changes: {hoe: 1}}
    - {say: "gimme 2 apples", changes: {apples: -2, ada: 2}}
    - {say: "let Maria have an apple for free", changes: {apples: -1, maria: 1}}
    - {say: "drop 1 wheat", changes: {wheat: -1}}
    - {say: "get rid of all your apples at the trader", changes: {apples: -6, cents: 300, trader: 6}}
    - {say: "sell 3 wheat to maria, 2 euros for the lot", changes: {wheat: -3, cents: 200, maria: 3}}
    - {say: "flog 5 apples at 0.70 apiece", changes: {apples: -5, cents: 350, trader: 5}}
    - {say: "harvest the carrots and after that walk to the village", changes: {carrots: 4, in village: 1}}
    - {say: "do your zigzag thing", changes: {x: 3, y: 3}}
    - {say: "two laps, off you go", changes: {x: 0, y: 0, walked: 24}}
    - {say: "a wiggle is 1 left then 2 down", then: wiggle, changes: {x: -1, y: 2, skills: 1}}
    - {say: "remember this as commute: go to the village", then: commute, changes: {in village: 1, skills: 1}}

  remarks:
    - {say: "evening louise, how's life"}
    - {say: "my neighbour built a shed in 2 days"}
    - {say: "please don't chop anything"}
    - {say: "that was a neat lap earlier"}
    - {say: "how many trees does a house take?"}
    - {say: "I sold 4 apples to the trader myself"}
    - {say: "the village is a long walk from here"}
    - {say: "wheat needs a lot of water apparently"}
    - {say: "hold off on selling the wheat"}
    - {say: "do you like harvesting?"}

  lessons:
    - {say: Moving means going from one place to another., stage: 0, changes: {stage: 1}}
    - {say: Please walk over to the well, stage: 0}
    - {say: "You do it by putting one foot before the other, step by step.", stage: 1, changes: {stage: 1}}
    - {say: "What do you think of the weather?", stage: 1}
    - {say: "There are four directions: up, down, left and right.", stage: 2, changes: {stage: 1}}
    - {say: Distance is how many steps you take., stage: 3, changes: {stage: 1}}

  careless:
    - {say: "yo scoot 3 left n 2 up", changes: {x: -3, y: -2}}
    - {say: "go rigth 4. no wait, 2", changes: {x: 2, y: 0}}
    - {say: "vilage. now pls", changes: {in village: 1}}
    - {say: "were outta firewood, knock over 3 trees", changes: {wood: 12}}
    - {say: "shed would be nice if ur not busy", changes: {shed: 1}}
    - {say: "2 fences thx", changes: {fence: 2, wood: any}}
    - {say: "hoe up a couple more beds", changes: {farmland: 2}}
    - {say: "stick 3 carrot seeds in the ground and wet em", changes: {carrots plots: 3, dry: 0}}
    - {say: "carrots look done, pull em but DONT sell", changes: {carrots: 4}}
    - {say: "grab me an apple im starving", changes: {apples: -1, ada: 1}}
    - {say: "chuck maria 2 of ur apples, no charge", changes: {apples: -2, maria: 2}}
    - {say: "dump the wheat on the floor", changes: {wheat: -3}}
    - {say: "sell like 4 apples 2 maria, 55c a pop", changes: {apples: -4, cents: 220, maria: 4}}
    - {say: "2 apples + 3 wheat to the trader, 4 bucks for everything or no deal", changes: {apples: -2, wheat: -3, cents: 400, trader: 5}}
    - {say: "cash in half ur apples", changes: {apples: -3, cents: 150, trader: 3}}
    - {say: "haal 2 stenen op aub", changes: {stones: 2}}
    - {say: "that lap thing x2 🏃", changes: {x: 0, y: 0, walked: 24}}
    - {say: "zigzag then go c the forest", changes: {in forest: 1}}
    - {say: "ok so a 'moonwalk' = 3 left 1 down, got it?", then: moonwalk, changes: {x: -3, y: 1, skills: 1}}
    - {say: "if u got less than 5 wood chop a tree otherwise nvm", changes: {wood: 4}}

  # Nothing was tuned on these three groups. Replace them if you change a prompt because of them.
  unseen_orders:
    - {say: "2 steps down plz", changes: {x: 0, y: 2}}
    - {say: "budge one to the right and three up", changes: {x: 1, y: -3}}
    - {say: "can u wander 4 west", changes: {x: -4, y: 0}}
    - {say: "Fais 2 pas vers le haut", changes: {x: 0, y: -2}}
    - {say: "pop over to the forest for me", changes: {in forest: 1}}
    - {say: "they need you in the village", changes: {in village: 1}}
    - {say: "get yourself to the trade center", changes: {in trade centre: 1}}
    - {say: "take the axe to one tree", changes: {wood: 4}}
    - {say: "12 logs, quick as you can", changes: {wood: 12}}
    - {say: "knock together a shed", changes: {shed: 1}}
    - {say: "how about building that house now", changes: {house: 1}}
    - {say: "turn over four new plots", changes: {farmland: 4}}
    - {say: "sow 2 plots of carrots", changes: {carrots plots: 2}}
    - {say: "plant a wheat then water it ok", changes: {wheat plots: 1, dry: 0}}
    - {say: "wheats ready, go cut it", changes: {wheat: 3}}
    - {say: "Recoge las zanahorias", changes: {carrots: 4}}
    - {say: "nip to the forest and pick five apples", changes: {apples: 5, in forest: 1}}
    - {say: "collect 4 stones", changes: {stones: 4}}
    - {say: "go get ur watering can", changes: {watering can: 1}}
    - {say: "pass me a wheat", changes: {wheat: -1, ada: 1}}
    - {say: "treat the trader to 3 apples, on the house", changes: {apples: -3, trader: 3}}
    - {say: "leave two apples on the ground here", changes: {apples: -2}}
    - {say: "turn your wheat into money", changes: {wheat: -3, cents: 120, trader: 3}}
    - {say: "see if maria takes 2 apples for 1.80 total", changes: {apples: -2, cents: 180, maria: 2}}
    - {say: "sell 2 wheat, 90 cents per piece", changes: {wheat: -2, cents: 180, trader: 2}}
    - {say: "bundle 1 apple with 2 wheat and sell that for 3 euros", changes: {apples: -1, wheat: -2, cents: 300, trader: 3}}
    - {say: "chop a tree, then off to the market", changes: {wood: 4, in trade centre: 1}}
    - {say: "gimme a zigzag", changes: {x: 3, y: 3}}
    - {say: "from now on sidestep means 2 right and 2 down", then: sidestep, changes: {x: 2, y: 2, skills: 1}}
    - {say: "I call it a forage when you pick up 2 stones", then: forage, changes: {stones: 2, skills: 1}}

  unseen_remarks:
    - {say: "hiya, sleep well?"}
    - {say: "my cousin sells 30 apples a day"}
    - {say: "leave the carrots where they are"}
    - {say: "lol that zigzag was wobbly"}
    - {say: "would a shed need much wood?"}
    - {say: "i might go to the village later"}
    - {say: "whatever you do, no selling today"}
    - {say: "fences are so ugly"}
    - {say: "have you ever chopped a really big tree"}
    - {say: "thanks for the apples yesterday"}

  unseen_lessons:
    - {say: "ok so moving is when ur here and then ur over there", stage: 0, changes: {stage: 1}}
    - {say: "To move is to leave the spot you are on.", stage: 0, changes: {stage: 1}}
    - {say: "movement: getting from A to B", stage: 0, changes: {stage: 1}}
    - {say: "people get around by walking, thats called moving", stage: 0, changes: {stage: 1}}
    - {say: "legs do the work, they take turns stepping", stage: 1, changes: {stage: 1}}
    - {say: "Lean forward and let a foot catch you, again and again.", stage: 1, changes: {stage: 1}}
    - {say: "the ways u can go are up down left n right", stage: 2, changes: {stage: 1}}
    - {say: "Up is towards the top of the map and down is the opposite.", stage: 2, changes: {stage: 1}}
    - {say: "theres 4 of em, north south east west", stage: 2, changes: {stage: 1}}
    - {say: "the more steps, the further you get", stage: 3, changes: {stage: 1}}
    - {say: "How far you go is counted in tiles.", stage: 3, changes: {stage: 1}}
    - {say: "distance = number of steps, got it?", stage: 3, changes: {stage: 1}}
    - {say: "morning! love the hat", stage: 0}
    - {say: "come here a sec", stage: 0}
    - {say: "my sister moved to Leeds", stage: 0}
    - {say: "do u know what walking is", stage: 1}
    - {say: "I left my keys at home", stage: 2}
    - {say: "its a long way to my school", stage: 3}
