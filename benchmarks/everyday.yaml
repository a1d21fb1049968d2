# For benchmarks/real_requests.py: 60 model-written requests. docs/benchmarks.md says how they were used.
# Half of the 48 that are not sums have a digit in them, and ten requests are not in English.
# A pattern cannot tell good writing from bad, so read the replies too.

# Knowledge
- {say: "whats the capital of australia", expect: Canberra}
- {say: "who wrote 1984", expect: Orwell, refuse: final answer}
- {say: "which country hosted the 2016 olympics?", expect: Brazil, refuse: final answer}
- {say: "why is the sky blue, short version", expect: scatter}
- {say: "who was the commander of apollo 11", expect: Armstrong, refuse: final answer}
- {say: "name 3 primary colours of light", expect: [red, green, blue], refuse: final answer}
- {say: "chemical symbol for gold?", expect: '\bAu\b'}
- {say: "what does http 404 mean", expect: not found, refuse: final answer}
- {say: "is a dolphin a fish", expect: mammal}
- {say: "¿quién escribió Don Quijote?", expect: [Cervantes, '\b(escri|fue|autor)|^Miguel de Cervantes( Saavedra)?\.?$']}
- {say: "Welcher Planet ist der Sonne am nächsten?", expect: Merkur}
- {say: "quel mur est tombé en 1989 ?", expect: mur de Berlin, refuse: final answer}

# Writing
- {say: "write a 4 line poem about rain", expect: ['rain|drop', '(.+\n+){3}.'], refuse: final answer}
- {say: "gimme a haiku on autumn", expect: ['autumn|lea[fv]', '(.+\n+){2}.']}
- {say: "3 name ideas for a bakery, just the names", expect: '(.+[\n,]+){2}.', refuse: final answer}
- {say: "one sentence birthday wish for my gran, she's turning 80", expect: [birthday, '80|eight'], refuse: final answer}
- {say: "make this polite: send me the file now", expect: ['please|could|kindly|would', file]}
- {say: "fix the grammar: me and him goes to school everyday", expect: 'he and I go to school every day'}
- {say: "slogan for a gym thats open 24 hours", expect: '24|clock|any ?time|always|night|never', refuse: final answer}
- {say: "short text to tell my boss im sick today", expect: 'sick|unwell|not feeling|under the weather'}
- {say: "escribe una frase de bienvenida para 2 vecinos nuevos", expect: 'bienvenid', refuse: final answer}

# Code
- {say: "python one liner to sort a list of strings by length", expect: 'key ?= ?(len|lambda)'}
- {say: "how do i undo my last git commit but keep the changes", expect: 'reset (--soft |--mixed )?HEAD[~^]'}
- {say: "js: print the numbers 1 to 10", expect: ['console\.log', '<= ?10|< ?11|length: 10'], refuse: final answer}
- {say: "regex for exactly 5 digits", expect: '(\\d|\[0-9\])\{5\}', refuse: final answer}
- {say: "sql for users older than 30", expect: 'age > 30', refuse: final answer}
- {say: "css to make text bold", expect: 'font-weight: ?(bold|700)'}
- {say: "linux command to see free disk space", expect: '\bdf\b'}
- {say: "show the first 20 lines of a file in bash", expect: 'head -(n ?)?20', refuse: final answer}
- {say: "come si legge un file in python?", expect: ['open\(', '\b(per|puoi|il|un)\b']}

# Translation
- {say: "how do you say thank you in japanese", expect: 'arigat|ありがと'}
- {say: "translate to spanish: the train leaves at 9", expect: 'tren (sale|parte) a las (9|nueve)', refuse: final answer}
- {say: "'I have 2 sisters' in german pls", expect: 'ich habe (2|zwei) Schwestern', refuse: final answer}
- {say: "what does 'je suis fatigué' mean", expect: tired}
- {say: "italian for 'a table for 4 please'", expect: 'tavolo per (4|quattro)', refuse: final answer}
- {say: "put this in french: where is the library?", expect: 'où (est|se trouve) la bibliothèque'}
- {say: "english for 'tengo 3 gatos'?", expect: 'I have (3|three) cats', refuse: final answer}
- {say: "traduis en anglais : il fait beau aujourd'hui", expect: 'nice|beautiful|fine|good|lovely|sunny'}
- {say: "übersetze ins Englische: Ich brauche 2 Fahrkarten", expect: 'I need (2|two) (train )?tickets', refuse: final answer}

# Small talk
- {say: "good morning!", expect: 'morning|hello'}
- {say: "thanks, that helped a lot", expect: 'welcome|glad|happy'}
- {say: "tell me a joke", expect: '\?|walks into'}
- {say: "ugh its 3am and i cant sleep", expect: 'sleep|rest|relax', refuse: final answer}
- {say: "we won 2-0 today!!", expect: 'congrat|great|awesome|fantastic|well done|amazing', refuse: final answer}
- {say: "who are you", expect: Admin}
- {say: "only 5 days till holiday, so excited", expect: 'holiday|excit|enjoy|vacation', refuse: final answer}
- {say: "olá, tudo bem?", expect: 'tudo|bem|você|ajudar'}
- {say: "brb in 10", expect: 'back|here|time|see you|sure|ok|problem', refuse: final answer}

# Sums
- {say: "whats 15% of 2340", expect: 'final answer is 351\b'}
- {say: "split a 127.50 bill between 6", expect: 'final answer is 21\.25'}
- {say: "how many km is 26.2 miles", expect: '42\.(16|2)'}
- {say: "jacket is 89 euros with 30% off, what do i pay", expect: 'final answer is 62\.30?\b'}
- {say: "i make 23.40 an hour and worked 37.5 hours, how much is that", expect: 'final answer is 877\.50?\b'}
- {say: "350F in celsius?", expect: '176\.(67|7|66)|177'}
- {say: "if i save 275 a month how much after 3 years", expect: 'final answer is 9,?900'}
- {say: "average of 72, 88, 91 and 65", expect: 'final answer is 79\b'}
- {say: "my car did 540 km on 36 litres, how many km per litre", expect: 'final answer is 15\b'}
- {say: "¿cuánto es el 21% de 1480?", expect: '310[.,]8'}
- {say: "Was kosten 14 Stück zu je 3,75 Euro?", expect: '52[.,]50?\b'}
- {say: "9876 split 12 ways?", expect: '\b823\b'}
