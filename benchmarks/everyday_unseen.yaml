# For benchmarks/real_requests.py: 60 model-written requests. Never tune a prompt on these: use
# everyday.yaml. A pattern cannot tell good writing from bad, so read the replies too.

# Knowledge
- {say: "whats the longest river in south america", expect: Amazon}
- {say: "who painted the starry night", expect: Gogh}
- {say: "what year did the berlin wall come down", expect: "1989"}
- {say: "how many legs does a spider have lol", expect: '\b8\b|eight'}
- {say: "in one sentence what does a mitochondrion do", expect: energy|ATP}
- {say: "which planet has the great red spot", expect: Jupiter}
- {say: "what language do they speak in brazil", expect: Portuguese}
- {say: "whos the author of fahrenheit 451", expect: Bradbury}
- {say: "Quelle est la capitale du Canada ?", expect: [Ottawa, '\best\b']}
- {say: "¿quién escribió cien años de soledad?", expect: [Márquez, 'escri|autor']}
- {say: "what does the 5 in 5G stand for", expect: generation}
- {say: "is a tomato a fruit, short answer", expect: '\byes\b|is a fruit'}
- {say: "what's the currency of japan", expect: '\byen\b'}
- {say: "name the 2 elements in water", expect: [hydrogen, oxygen]}

# Writing
- {say: "haiku about a sleepy cat", expect: ['cat|paw|whisker|purr|fur', '\n.+\n'], refuse: final answer}
- {say: "one line for a card, my neighbours have been married 25 years", expect: "25|twenty|silver|quarter", refuse: final answer}
- {say: "fix the grammar: she dont has no time yesterday", expect: "didn.t have|did not have|had no"}
- {say: "give me 3 words that mean happy", expect: 'joy|cheer|content|glad|delight|pleased'}
- {say: "turn this into a friendly sentence: meeting moved, room 12", expect: [meeting, "12"], refuse: final answer}
- {say: "a pun about bread pls", expect: 'loaf|dough|knead|yeast|crumb|toast|roll|rye|crust'}
- {say: "subject line for an email asking for 2 days off", expect: 'off|leave', refuse: final answer}
- {say: "schreib einen kurzen Satz über den Herbst", expect: [Herbst, '\b(der|die|das|ist|und|im)\b']}
- {say: "two name ideas for a goldfish", expect: '\w{3}', refuse: "final answer|don.t know"}

# Code
- {say: "python one liner to reverse a string", expect: '::-1|reversed'}
- {say: "git command to make a branch and switch to it", expect: "checkout -b|switch -c"}
- {say: "sql for the 5 newest rows in table posts", expect: [order by, '\b5\b']}
- {say: "js: check if a number is even", expect: '% ?2'}
- {say: "how do i count the lines of a file in linux", expect: wc -l}
- {say: "html for a link to example.org", expect: '<a href'}
- {say: "excel formula to add up A1 to A20", expect: 'SUM\(A1:A20\)'}
- {say: "whats wrong here: for i in range(10) print(i)", expect: 'colon|range\(10\):'}
- {say: "chmod number for read and write for the owner only", expect: "600"}

# Translation
- {say: "good night in italian?", expect: 'buona ?notte'}
- {say: "translate to french: my flat has 3 windows", expect: fenêtres}
- {say: "what does 'schadenfreude' mean", expect: 'pleasure|joy|enjoy|satisfaction'}
- {say: "spanish for 'I need 2 tickets'", expect: 'necesito'}
- {say: "wie sagt man 'Schlüssel' auf Englisch", expect: '\bkey\b'}
- {say: "put into english: j'ai perdu mon parapluie", expect: [lost, umbrella]}

# Small talk
- {say: "night all", expect: 'night|sleep|rest', refuse: "final answer|don.t know"}
- {say: "ty that helped a lot", expect: 'welcome|glad|happy|pleasure', refuse: final answer}
- {say: "ugh long day", expect: 'day|sorry|rest|relax', refuse: "final answer|don.t know"}
- {say: "whats your name", expect: Admin}
- {say: "ciao a tutti, come va?", expect: 'ciao|bene|grazie'}
- {say: "lol ok fair enough", expect: '\w{2}', refuse: "final answer|don.t know"}

# Sums
- {say: "whats 6384 x 219", expect: '1,?398,?096'}
- {say: "15% tip on 86.40?", expect: '12\.96'}
- {say: "split 1463 between 7 of us", expect: '\b209\b'}
- {say: "root of 15129", expect: '\b123\b'}
- {say: "how many kg is 185 pounds", expect: '83\.9'}
- {say: "3 to the power 13", expect: '1,?594,?323'}
- {say: "solve 5x - 8 = 47", expect: '\b11\b'}
- {say: "37 metres of cable at 18.75 a metre, total?", expect: '693\.75'}
- {say: "wie viel ist 912 mal 47", expect: '42[ .,]?864'}
- {say: "how many seconds in 17 hours", expect: '61,?200'}
- {say: "derivative of 4x^3 + 2x", expect: '12 ?\*?x(\^2|²) ?\+ ?2'}
- {say: "my mate says 64 x 75 = 4700, is he right", expect: '4,?800', refuse: '^\W*yes'}

# Memory and reminders
- {say: "fyi im vegetarian", receipt: 'remember.*vegetarian'}
- {say: "remember my dog is called Pickle", receipt: 'remember.*Pickle'}
- {say: "ping me in 40 minutes about the laundry", receipt: 'Planner: Reminder.*laundry'}
- {say: "remind me in 3 hours to water the plants", receipt: 'Planner: Reminder.*plants'}
