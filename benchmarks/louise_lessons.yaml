# Written by a model. Each teacher's messages are sent in turn until she reaches stage 4.
teachers:
  - - Move right 5
    - Moving means going from one place to another.
    - You move by lifting one foot and putting it down a bit further on. That is a step.
    - There are four directions. Up, down, left and right.
    - Try it. Move right.
    - Distance is how many steps you take. Right 3 means three steps to the right.
  - - Hi Louise! Do you know how to walk?
    - Imagine you are standing here, and a moment later you're standing over there.
    - What do you think of the weather?
    - Your legs carry you, so your position changes.
    - The world is a grid. Towards the top is up, the bottom is down, and the sides are left and right.
    - You don't have to stop after one tile, you can cover several in a row.
  - - movement = changing your position
    - like when a cow wanders across the field to reach the grass
    - you use your feet, one then the other
    - north is where the cliff is, south is the lake, east the forest, west the well
    - if I give you a number, that's how far to go

skills:
  - A lap means walk 3 right, 3 down, 3 left and 3 up.
  - Random movement means pick a random direction and take a step, and repeat that five times.
  - "Learn zigzag: right 1, down 1, three times"
  - A dance is a step left, a step right, a step up and a step down.
  - When I say lumberjack, chop 2 trees and go back to the farm.
  - To pace, shuffle 4 tiles leftward and then return to where you began.

# A request in other words, and the skill that is meant, if any.
requests:
  - [Run a circuit, lap]
  - ["Could you walk a loop and end where you started?", lap]
  - [Go round in a square, lap]
  - [Wander about aimlessly, random movement]
  - [Move around however you like, random movement]
  - [Just roam for a bit, random movement]
  - [Zig and zag for me, zigzag]
  - [Go diagonally in a jagged line, zigzag]
  - [Show me your dancing, dance]
  - [Time to boogie!, dance]
  - [Be a woodcutter, lumberjack]
  - [Do your logging routine, lumberjack]
  - [Walk back and forth, pace]
  - [Sing me a song, null]
  - [Cook dinner, null]
  - [That was a lovely dance, null]
  - [Good morning!, null]
  - [Don't do a lap, null]
  - [Do one full round, lap]
  - [Trace out a box with your feet, lap]
  - [Go wherever chance takes you, random movement]
  - [Meander, random movement]
  - [Weave your way down the slope, zigzag]
  - [Give us a little jig, dance]
  - [Fell some pines and come home, lumberjack]
  - [March to and fro like a sentry, pace]
  - [Paint my portrait, null]
  - [Why do you like dancing so much, null]
  - [Jog a complete loop, lap]
  - [Circle around once, lap]
  - [Drift about at random, random movement]
  - [Have an aimless ramble, random movement]
  - [Take a zigzagging path, zigzag]
  - [Bust a few dance moves, dance]
  - [Go and do some tree felling, lumberjack]
  - [Keep walking there and back, pace]
  - [Read me a story, null]
  - [Your zigzag looked tiring, null]

# Written after the prompts and thresholds were settled.
new_requests:
  - [Make one circuit of the yard, lap]
  - [Take a turn round the block, lap]
  - [Complete an orbit, lap]
  - [Amble off in no particular direction, random movement]
  - [Stray wherever you fancy, random movement]
  - [Potter about a little, random movement]
  - [Head down like a staircase, zigzag]
  - [Do a slalom, zigzag]
  - [Dance for the crowd, dance]
  - [Let's see you waltz, dance]
  - [Play the woodsman, lumberjack]
  - [Time for your timber run, lumberjack]
  - [Go out and straight back again, pace]
  - [Stride from side to side, pace]
  - [Tell me a joke, null]
  - [Knit me a scarf, null]
  - [Our dog runs laps all day, null]
  - [Lumberjacks must get cold in winter, null]
  - [No more dancing today, null]
  - [See you tomorrow, null]
