- name: talk
  description: Say something. This ends your turn. Words move no goods.
  parameters:
    - name: volume
      type: string
      description: Who hears it. A whisper carries 1 step, normal speech 8 and a shout 30.
      options: [whisper, normal, shout]
    - {name: content, type: string, description: What you say.}
- name: take
  description: Pick up things that are near you, and are yours or nobody's.
  parameters:
    - {name: objectName, type: string, description: 'A quantity and a name, such as "10 apples".'}
- name: drop
  description: Put things on the ground. They stay yours.
  parameters:
    - {name: objectName, type: string, description: 'A quantity and a name, such as "10 apples".'}
- name: goTo
  description: Walk to a location.
  parameters:
    - {name: location, type: string, description: Its name.}
- name: offer
  description: Propose a trade, or counter one. This ends your turn.
  parameters:
    - {name: to, type: string, description: Whom it is for.}
    - {name: give, type: string, description: 'What you would give, such as "5 apples".'}
    - {name: want, type: string, description: 'What you would get in all, such as "6.50 euros".'}
    - &message {name: message, type: string, description: What you say with it., optional: true}
- name: accept
  description: Accept an offer that was made to you. The goods change hands at once.
  parameters:
    - &from {name: from, type: string, description: Who made it.}
    - *message
- name: decline
  description: Turn down an offer that was made to you.
  parameters: [*from, *message]
