# A small model copies the names and figures of examples, so the wordings here have only letters.

# The first three are the model's reading of a customer. Code answers them, and names the prices.
when spoken to:
  - name: customerBuys
    description: >-
      You sell. The speaker names goods that they want to buy from you, or asks what those cost, as
      in "how much for N X?" or "I need some X". Your price is then worked out and offered for you.
    parameters:
      - {name: item}
      - {name: amount, type: integer, optional: true, description: "How many, or null."}
      - &euros
        name: euros
        type: number
        optional: true
        description: A price that the speaker proposes, never yours. It is null if they name no money.
      - &unit {name: priceIs, options: [total, per piece]}
  - name: customerSells
    description: >-
      You buy. The speaker has goods for sale, as in "what would you pay for my X?". The parameters
      are as above.
    parameters:
      - {name: item}
      - {name: amount, type: integer, optional: true}
      - {name: euros, type: number, optional: true}
      - *unit
  - name: asksForPriceList
    description: The speaker asks what you sell or buy, and names no goods, as in "what is on sale?".
  - name: haggle
    description: >-
      The speaker sends you to sell to, or buy from, one of the otherTraders, as in "go and get X
      from Y". You need not walk.
    parameters:
      - {name: with, description: That trader.}
      - {name: aim, options: [buy, sell, anything]}
      - {name: goods, optional: true, description: "A number and a name, or null."}
  - name: goTo
    description: The speaker sends you to one of the locations. Apples and wood grow in the forest.
    parameters: [{name: location}]
  - name: take
    description: The speaker tells you to pick or gather objects where you are.
    parameters: [&goods {name: objectName, description: A number and a name.}]
  - {name: drop, description: Put goods down., parameters: [*goods]}
  - name: offer
    description: Only if the speaker asks to swap one kind of goods for another, with no money.
    parameters: &offer
      - {name: to}
      - {name: give, description: 'What you give: a number and a name.'}
      - {name: want, description: 'What you get: a number and a name.'}
  - name: talk
    description: >-
      The speaker greets you, chats, asks about you, or wants something that you cannot or must not
      do, as in "hello" or "sing me a song". Never name a price in it.
    parameters:
      - {name: volume, options: [normal, whisper, shout]}
      - {name: content, description: Your friendly reply to the speaker.}

# Among all the actions above, a small model takes "can you do 4?" for a new trade.
when its own offer stands:
  - name: answersOffer
    description: >-
      The customer responds to your offer: with a yes, a no, no decision, or a wish for a better
      price, as in "never mind" or "could you go to N?".
    parameters: [{name: answer, options: ["yes", "no", cheaper, undecided]}, *euros, *unit]
  - name: changesSubject
    description: The customer asks for other goods or another quantity, or talks of something else.

when an offer waits:
  - name: accept
    description: Take the offer and its profit. The goods change hands at once.
    parameters: &from [{name: from}]
  - name: offer
    description: Counter, to get more, as goodCounter would. The other may then walk away.
    parameters: *offer
  - {name: decline, description: End the haggle with nothing., parameters: *from}
