title: The missing bell
about: One of four neighbours stole the chapel's silver bell. The inspector has until five.
starts: "09:00"
ends: "18:00"
minutes_per_tick: 60

places:
  - {name: chapel, usage: Pray, objects: {belfry: empty}}
  - {name: mill, usage: Grind flour}
  - {name: forge, usage: Work iron}
  - {name: school, usage: Teach}
  - {name: tavern, usage: Drink and talk}

facts:
  - [The silver bell, was stolen from, the chapel last night]

# The seed chooses the thief, and the clue follows from who it is.
setup:
  - do: note
    with:
      name: thief
      value: "{{ residents | selectattr('type', 'eq', 'suspect') | map(attribute='name') | pick }}"
  - do: note
    with:
      name: trace
      value: "{{ (residents | selectattr('name', 'eq', story.thief) | first).notes.leaves }}"

narrator:
  - do: event
    at: "13:00"
    with: {place: chapel, text: "The thief left {{ story.trace }} on the belfry ladder."}
  - do: note
    at: "18:00"
    with:
      name: accused
      value: "{{ (residents | selectattr('type', 'eq', 'detective') | first).notes.suspect }}"
  - do: announce
    at: "18:00"
    with:
      text: >-
        The thief was {{ story.thief }}.
        {{ "The inspector was right." if story.accused == story.thief else "The thief goes free." }}
  - {do: end, at: "18:00"}

types:
  suspect:
    setup:
      - do: note
        with:
          name: secret
          value: >-
            {{ "You stole the bell, and must hide it." if name == story.thief
            else "You are innocent, and slept all night." }}
    turn:
      - do: perceive
      - do: act
        when: surprised
        prompt: next_action
        answer: {place: place, activity: phrase}
        form: I go to the <place> to <activity>.
      - do: follow_schedule
      - do: talk
        every: 2
        with: {type: suspect, rest: 2}
  detective:
    turn:
      - do: follow_schedule
      - do: perceive
      - do: talk
        when: time < "17:00"
        with: {type: suspect, rest: 1}
      - do: note
        at: "17:00"
        as: verdict
        prompt: accuse
        answer: {value: resident, reason: phrase}
        form: The thief is <value>, because <reason>.
        with: {name: suspect}
      - do: say
        with: {text: "I arrest {{ verdict.value }}, because {{ verdict.reason }}."}
    conversation:
      - do: learn
        with: {subject: "{{ partner }}", relation: is, object: "{{ partner_role }}"}
      - do: say
        prompt: question
        answer: {text: text}
      - do: say
        by: partner
        prompt: testify
        answer: {text: text}

conversation:
  - do: say
    prompt: speak
    answer: {text: text}
  - do: say
    by: partner
    prompt: speak
    answer: {text: text}

prompts:
  question: |
    You are {{ name }}, {{ role }}. {{ (world_facts + news) | join(". ") }}
    Ask {{ partner }}, {{ partner_role }}, one sharp question about it.
  testify: |
    You are {{ name }}, {{ role }}. {{ world_facts | join(". ") }}. {{ notes.secret }}
    {{ said | last }}
    What do you reply?
  accuse: |
    You are {{ name }}, {{ role }}. {{ world_facts | join(". ") }}.
    You know: {{ own_facts | join("; ") }}.
    You remember: {{ memories | join(" / ") }}
    Clues: {{ news | join(" ") }}
    Who is the thief, and why?

residents:
  - name: Inspector Vale
    type: detective
    role: a patient police inspector
    home: tavern
    motivations: [find the thief]
    schedule:
      - {at: "09:00", place: mill, activity: question the miller}
      - {at: "10:00", place: forge, activity: question the smith}
      - {at: "11:00", place: school, activity: question the teacher}
      - {at: "12:00", place: tavern, activity: question the landlady}
      - {at: "13:00", place: chapel, activity: search the belfry}
      - {at: "15:00", place: tavern, activity: watch the suspects}
  - name: Hugo
    type: suspect
    role: a miller in debt, always white with flour
    home: mill
    notes: {leaves: a smear of flour}
    schedule: [{at: "14:00", place: tavern, activity: drink}]
  - name: Runa
    type: suspect
    role: a proud smith, always black with soot
    home: forge
    notes: {leaves: a handprint of soot}
    schedule: [{at: "14:00", place: tavern, activity: eat}]
  - name: Edwin
    type: suspect
    role: a nervous teacher, always dusty with chalk
    home: school
    notes: {leaves: a stub of chalk}
    schedule:
      - {at: "13:00", place: chapel, activity: practise the organ}
      - {at: "14:00", place: tavern, activity: mark essays}
  - name: Dolores
    type: suspect
    role: a nosy landlady, who always smells of beer
    home: tavern
    notes: {leaves: a beer cork}
