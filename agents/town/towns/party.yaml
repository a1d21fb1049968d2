title: The lantern party
about: Isabella plans a party for tonight, and only word of mouth will fill it.

places:
  - {name: cafe, usage: Eat and meet, objects: {oven: cold, lanterns: in their box}}
  - {name: workshop, usage: Build and mend, objects: {bench: cluttered}}
  - {name: library, usage: Read and study}
  - {name: cottage, usage: A home}
  - {name: inn, usage: Rooms to let}

facts:
  - [Isabella, runs, the cafe]
  - [Tom, works at, the workshop]
  - [Apples, grow in, the forest]

events:
  - {at: "14:00", place: cafe, text: "The cafe's long table has collapsed."}
  - {at: "19:00", text: "Lanterns are lit at the cafe, and music drifts over the village."}

types:
  villager:
    wakes: "07:00"
    turn:
      - do: perceive
      - do: plan
        when: just_woke
        prompt: plan_day
        answer: {hour: hour, place: place, activity: phrase}
        answers: 3
        form: At <hour> I go to the <place> to <activity>.
      # They keep to the plan until something comes up, and think again every three hours.
      - do: act
        when: not just_woke and (surprised or tick % 6 == 0)
        prompt: next_action
        answer: {place: place, activity: phrase}
        form: I go to the <place> to <activity>.
      - do: follow_schedule
      - do: use
        every: 12
        when: tick
        prompt: handiwork
        answer: {object: object, state: phrase}
        form: Now the <object> is <state>.
      - do: talk
        with: {rest: 3}
      - do: remember
        every: 9
        when: tick
        prompt: reflect
        answer: {text: text}
        form: 'I think: "<text>"'

conversation:
  - do: say
    prompt: speak
    answer: {text: text}
  - do: say
    by: partner
    prompt: speak
    answer: {text: text}
  - do: learn
    prompt: impression
    answer: {relation: [is, likes, wants, plans], object: phrase}
    form: "{{ partner }} <relation> <object>."
    with: {subject: "{{ partner }}"}

prompts:
  handiwork: |
    You are {{ name }}, {{ role }}. You just did: {{ recent | first }}.
    Around you: {{ surroundings | first }}.
    Which thing here have you used, and what state is it in now?

residents:
  - name: Isabella
    type: villager
    role: the warm and busy owner of the cafe
    home: cafe
    motivations: [fill the cafe with guests for your own party tonight]
    news: ["Isabella is giving a lantern party at the cafe tonight at seven."]
    facts: [[Tom, is, my oldest friend], [The lantern party, is, my own party]]
    schedule:
      - {at: "07:00", place: cafe, activity: serve breakfast}
      - {at: "19:00", place: cafe, activity: host the party}
  - name: Tom
    type: villager
    role: a gruff carpenter with a soft heart
    home: workshop
    motivations: [finish a rocking chair, be useful to friends]
    memories: ["I have not danced since my wedding."]
    schedule:
      - {at: "07:30", place: cafe, activity: eat breakfast}
      - {at: "09:00", place: workshop, activity: work on the chair}
  - name: Yuki
    type: villager
    role: a shy librarian who writes poems
    home: library
    motivations: [find the courage to read a poem aloud]
    facts: [[Klaus, borrows, books on music]]
    schedule:
      - {at: "08:00", place: library, activity: open the library}
      - {at: "12:00", place: cafe, activity: have lunch}
  - name: Klaus
    type: villager
    role: a travelling fiddler, new to the village
    home: inn
    motivations: [find an audience, make a friend]
    memories: ["My fiddle case has a broken hinge."]
    schedule:
      - {at: "09:00", place: workshop, activity: get the fiddle case mended}
      - {at: "10:30", place: library, activity: look for songs}
  - name: Amara
    type: villager
    role: the village postwoman, who loves gossip
    home: cottage
    motivations: [be first with every piece of news]
    news: ["A white deer was seen in the forest."]
    schedule:
      - {at: "08:30", place: library, activity: deliver the post}
      - {at: "10:00", place: cafe, activity: deliver a parcel}
