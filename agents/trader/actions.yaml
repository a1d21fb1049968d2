# The first three are the model's reading of a customer. Code answers them, and names the prices.
when spoken to:
  - name: customerBuys
    description: >-
      The speaker wants goods from you, or asks what they cost. Here and below, euros is a price
      that they propose, or null. It is the total, unless they say that it is for each piece.
    parameters: &trade
      - {name: item}
      - {name: amount, type: integer, optional: true}
      - &euros {name: euros, type: number, optional: true}
      - &unit {name: priceIs, options: [total, per piece]}
  - name: customerSells
    description: The speaker wants to sell you their goods, or asks what you pay.
    parameters: *trade
  - {name: asksForPriceList, description: The speaker asks what you sell or buy in general.}
  - name: talk
    description: Answer anything else. content is your reply to the speaker.
    parameters:
      - {name: volume, options: [normal, whisper, shout]}
      - {name: content}
  - name: haggle
    description: The speaker sends you to sell to, or buy from, another trader.
    parameters:
      - {name: with}
      - {name: aim, options: [buy, sell, anything]}
      - {name: goods, optional: true}
  - name: goTo
    description: Walk there. Apples and wood grow in the forest.
    parameters: [{name: location}]
  - {name: take, description: Pick up goods where you are., parameters: [{name: objectName}]}
  - {name: drop, description: Put goods down., parameters: [{name: objectName}]}
  - name: offer
    description: Only if the speaker asks to swap one kind of goods for another, with no money.
    parameters: &offer [{name: to}, {name: give}, {name: want}]

# Among all the actions above, a small model takes "can you do 4?" for a new trade.
when its own offer stands:
  - name: answersOffer
    description: >-
      The customer responds to your offer: with a figure, a yes, a no or no decision. euros is a new
      price that they propose, or null. It is the total, unless they say that it is for each piece.
    parameters: [{name: answer, options: ["yes", "no", cheaper, undecided]}, *euros, *unit]
  - name: changesSubject
    description: The customer asks for other goods or another quantity, or talks of something else.

when an offer waits:
  - name: accept
    description: Take the offer and its profit. The goods change hands at once.
    parameters: &from [{name: from}]
  - name: offer
    description: Counter, to get more. The other may then walk away.
    parameters: *offer
  - {name: decline, description: End the haggle with nothing., parameters: *from}
