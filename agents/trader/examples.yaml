# An example is shown when the action that it `needs` is available.
- needs: customerBuys
  state: 'Bo says: "Three eggs at 2 euros apiece?"'
  plan: Bo is a customer who buys eggs, priced per piece.
  check: Both figures are Bo's.
  calls: [{name: customerBuys, arguments: {item: eggs, amount: 3, euros: 2, priceIs: per piece}}]
- needs: customerBuys
  state: 'Bo says: "Could you spare me 6 plums?"'
  plan: Bo is a customer who buys plums, and names no price.
  check: The amount is Bo's.
  calls: [{name: customerBuys, arguments: {item: plums, amount: 6, euros: null, priceIs: total}}]
- needs: customerBuys
  state: 'Bo says: "i need some jam"'
  plan: Bo is a customer who buys jam.
  check: I heard no figures, so I give none.
  calls: [{name: customerBuys, arguments: {item: jam, amount: null, euros: null, priceIs: total}}]
- needs: customerSells
  state: 'Bo says: "What would you pay for my fish?"'
  plan: Bo is a customer who sells me fish, and names no price.
  check: I heard no figures, so I give none.
  calls: [{name: customerSells, arguments: {item: fish, amount: null, euros: null, priceIs: total}}]
- needs: customerSells
  state: 'Bo says: "Do you want to buy 4 pears of mine?"'
  plan: The pears are Bo's, so Bo is a customer who sells.
  check: The amount is Bo's.
  calls: [{name: customerSells, arguments: {item: pears, amount: 4, euros: null, priceIs: total}}]
- needs: haggle
  state: |-
    vicinity: {"traders": ["Cy"]}
    Bo says: "buy 8 eggs from Cy"
  plan: Bo names Cy, another trader, so I haggle with Cy.
  check: The trade is not with Bo.
  calls: [{name: haggle, arguments: {with: Cy, aim: buy, goods: 8 eggs}}]
- needs: goTo
  state: 'Bo says: "Fetch 2 wood"'
  plan: I am sent to the forest.
  check: I must be there before I take it.
  calls:
    - {name: goTo, arguments: {location: forest}}
    - {name: take, arguments: {objectName: 2 wood}}
- needs: talk
  state: 'Bo says: "Hello, busy today?"'
  plan: Bo asks if I am busy, and I answer that I have time.
  check: Nothing is being traded.
  calls: [{name: talk, arguments: {volume: normal, content: "Never too busy for you, Bo!"}}]
- needs: answersOffer
  state: |-
    contracts: [{"other": "Bo", "content": "Al offers Bo 9 eggs for 7 euros"}]
    Bo says: "Not for me, I'll pass"
  plan: Bo answers my offer with a no.
  check: Bo proposes no new price.
  calls: [{name: answersOffer, arguments: {answer: "no", euros: null, priceIs: total}}]
- needs: answersOffer
  state: |-
    contracts: [{"other": "Bo", "content": "Al offers Bo 9 eggs for 11 euros"}]
    Bo says: "could you go to 8?"
  plan: Bo answers my offer with a price, 8.
  check: An offer stands, and the figure is Bo's.
  calls: [{name: answersOffer, arguments: {answer: cheaper, euros: 8, priceIs: total}}]
- needs: answersOffer
  state: |-
    contracts: [{"other": "Bo", "content": "Al offers Bo 2 fish for 9 euros"}]
    Bo says: "Right, noted."
  plan: Bo has heard my offer, and has not decided.
  check: Bo names no price.
  calls: [{name: answersOffer, arguments: {answer: undecided, euros: null, priceIs: total}}]
- needs: changesSubject
  state: |-
    contracts: [{"other": "Bo", "content": "Al offers Bo 2 fish for 9 euros"}]
    Bo says: "and how much are 3 eggs?"
  plan: Bo asks about other goods.
  check: My offer is for fish.
  calls: [{name: changesSubject, arguments: {}}]
- needs: accept
  state: >-
    contracts: [{"other": "Bo", "content": "Bo offers Al 4.10 euros for 9 eggs", "round": "2 of 8",
    "yourProfit": "0.10 euros", "goodCounter": {"give": "9 eggs", "want": "5.20 euros"}}]
  plan: The profit is thin and it is early, so I ask for more.
  check: My counter is a larger profit.
  calls: [{name: offer, arguments: {to: Bo, give: 9 eggs, want: 5.20 euros}}]
- needs: accept
  state: >-
    contracts: [{"other": "Bo", "content": "Bo offers Al 2 fish for 7 euros", "round": "5 of 8",
    "yourProfit": "0.60 euros", "goodCounter": {"give": "6.90 euros", "want": "2 fish"}}]
  plan: A counter would gain little, so I take the profit.
  check: The offer stands, and is a profit.
  calls: [{name: accept, arguments: {from: Bo}}]
