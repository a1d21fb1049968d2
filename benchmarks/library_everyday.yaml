# A club's documents, and questions as members type them. All of it is model-written.
files:
  club rules.md: |
    # Conduct
    Be kind. Insults, slurs and harassment lead to a warning, and then to a ban. No advertising or self-promotion outside #showcase. Do not share anyone's personal details. Appeals go to a moderator by direct message within 14 days.
    # The pool
    Members may bring one guest. The pool closes at 9 pm on weekdays and at 6 pm at weekends. Children under eight must be with an adult. No food, drink or glass by the pool. Caps must be worn in the lanes.
    # Lockers
    Lockers are emptied every night. Lost property is kept at reception for one month. The club is not liable for theft.
  fees.md: |
    # Membership
    Membership is 40 euros a year, or 25 for students and pensioners. Pay by bank transfer before 31 January. Fees are not refunded after the first month. To cancel, write to the treasurer.
    # Lessons
    A course of ten lessons costs 90 euros. Beginners meet on Mondays at 6 pm. A missed lesson can be made up once a term.
  Trip Handbook 2026.md: |
    # Travel
    The coach leaves the station at 7:30 on 12 June, and is back by 20:00 on 14 June. Each person may take one bag of up to 15 kg. Pets cannot come.
    # Lodging
    We stay at the Lakeside hostel, in rooms of four. Sheets are provided, but towels are not. Breakfast is included. Tell Mira about any allergies by 1 June.
    # Safety
    Everyone needs travel insurance. Nobody swims in the lake alone or after dark. In an emergency, ring Tomas, the trip leader.
  server setup.md: |
    # Minecraft
    The address is play.example.org, and it runs Java edition 1.21. Ask in #whitelist to be let in. The world is backed up daily and reset each spring. Griefing and x-ray mods are forbidden.
    # Roles
    React in #roles to choose your colour and pronouns. The Regular role comes after 30 days, and lets you post images.
answerable:
  - ok if my friend comes along to the pool
  - how late can i swim on a tuesday
  - can i take my sandwich in
  - how much is it to join
  - can i post my youtube channel
  - what happens if i swear at someone
  - i got banned, what can i do
  - i left my goggles behind, where are they
  - is there a student discount
  - how do i quit
  - can i get my money back
  - when are the classes for newbies
  - what time does the bus go
  - can i bring my dog on the trip
  - do i need to pack a towel
  - im allergic to nuts, who do i tell
  - where are we sleeping
  - whats the minecraft ip
  - does bedrock work
  - why cant i send pictures
  - how do i change my name colour
  - can my 6 year old swim by herself
  - What do the rules say about self-promotion?
  - How much luggage is allowed?
  - When is the payment deadline?
  - Do I have to wear a swimming cap?
  - Who is in charge of the trip?
  - What does a course of lessons cost?
answerable, not tuned on:  # written after the rule was fixed
  - could my mum tag along for a swim
  - pool still open sunday evening?
  - is a bottle of beer ok
  - can i leave my stuff overnight
  - someone nicked my phone, will you pay for it
  - my grandad is retired, whats his price
  - do you take cash
  - i was ill and skipped monday, can i redo it
  - what day do we get home
  - is a huge suitcase a problem
  - how many people share a bedroom
  - do we get fed in the morning
  - midnight dip in the lake, yes or no
  - who do we call if someone gets hurt
  - it says im not allowed to connect to the mc server
  - when does the map get wiped
  - can i use a hack to find diamonds
  - where do i set she/her
  - is it ok to post someones phone number
  - how many days till i get regular
summaries:
  - summarise the rules
  - tldr of the handbook
  - give me a summary of fees.md
  - what are the rules?
  - sum up the trip for me
  - give me an overview of the safety section
  - summarize what it says about lockers
  - main points about the minecraft server please
  - summarise the documents
  - tldr
unanswerable:
  - Who founded the Red Cross?
  - what is the wifi password
  - is there parking
  - what is the capital of Peru
  - how do i bake bread
  - who won the world cup in 2018
  - when is the christmas party
  - how do i install python
  - which river runs through Warsaw
  - is there a sauna
  - how deep is the pool
  - who is the club's president
