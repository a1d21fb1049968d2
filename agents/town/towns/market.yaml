title: Market day
about: Stallholders name their prices and shoppers count their coins. Real goods change hands.
starts: "08:00"
ends: "16:00"

places:
  - {name: farmhouse, usage: A home}
  - {name: bakery, usage: Bake bread}
  - {name: lodgings, usage: Rooms to let}

facts:
  - [The market, is held at, the trade centre]
  - [A fair price, is, 1 to 3 euros apiece]

setup:
  - do: note
    with: {name: scarce, value: "{{ ['bread', 'honey', 'apples'] | pick }}"}

narrator:
  - do: event
    at: "11:00"
    with:
      place: trade centre
      text: "A carter says that there will be no more {{ story.scarce }} for a month."

types:
  stallholder:
    sleeps: "20:00"
    turn:
      - do: perceive
      - do: follow_schedule
      - do: take
        when: place == "forest"
        with: {goods: 4 apples}
      - do: talk
        with: {type: shopper, rest: 2}
      - do: remember
        at: "15:00"
        prompt: reflect
        answer: {text: text}
        form: 'I think: "<text>"'
    conversation:
      - as: offer
        prompt: name_price
        answer: {item: item, amount: ["1", "2", "3"], price: number}
        form: I offer <amount> <item> for <price> euros.
      - do: say
        with: {text: "{{ partner }}! {{ offer.amount }} × {{ offer.item }}, for €{{ offer.price }}?"}
      - do: say
        by: partner
        as: reply
        prompt: weigh_offer
        answer: {decision: [buy, refuse], text: text}
        form: 'I <decision>, and say: "<text>"'
      - do: sell
        when: reply.decision == "buy"
        with: {goods: "{{ offer.amount }} {{ offer.item }}", price: "{{ offer.price }}"}
  shopper:
    sleeps: "20:00"
    turn:
      - do: perceive
      - do: act
        when: surprised
        prompt: next_action
        answer: {place: place, activity: phrase}
        form: I go to the <place> to <activity>.
      - do: follow_schedule
      - do: talk
        every: 3
        with: {type: shopper, rest: 1}

conversation:
  - do: say
    prompt: speak
    answer: {text: text}
  - do: say
    by: partner
    prompt: speak
    answer: {text: text}

prompts:
  name_price: |
    You are {{ name }}, {{ role }}. You have {{ holdings }}.
    {{ (own_facts + world_facts + news) | join("; ") }}
    {{ partner }}, {{ partner_role }}, is at your stall. What do you offer, for how many euros in all?
  weigh_offer: |
    You are {{ name }}, {{ role }}. You have {{ holdings }}.
    You want to {{ motivations | join("; and to ") }}.
    {{ (own_facts + world_facts + news) | join("; ") }}
    {{ partner }} offers you {{ offer.amount }} {{ offer.item }} for {{ offer.price }} euros. Do you buy or refuse?

residents:
  - name: Greta
    type: stallholder
    role: a shrewd beekeeper who also picks apples
    home: farmhouse
    motivations: [sell dear]
    holdings: [8 honey, 5 euros]
    schedule:
      - {at: "08:00", place: forest, activity: pick apples}
      - {at: "09:00", place: trade centre, activity: keep the stall}
  - name: Omar
    type: stallholder
    role: a cheerful baker
    home: bakery
    motivations: [sell every loaf before it goes stale]
    holdings: [12 bread, 5 euros]
    schedule: [{at: "08:00", place: trade centre, activity: keep the stall}]
  - name: Priya
    type: shopper
    role: a cook with a feast to prepare
    home: lodgings
    motivations: [buy honey and bread for the feast]
    holdings: [30 euros]
    schedule: [{at: "08:30", place: trade centre, activity: shop for the feast}]
  - name: Finn
    type: shopper
    role: a hungry student
    home: lodgings
    motivations: [eat for as little as possible]
    holdings: [6 euros]
    news: ["Omar is said to put chalk in his flour."]
    schedule: [{at: "09:30", place: trade centre, activity: look for bargains}]
  - name: Beatrix
    type: shopper
    role: a wealthy widow who hates to go short
    home: farmhouse
    motivations: [stock up on whatever is scarce]
    holdings: [60 euros]
    schedule: [{at: "10:30", place: trade centre, activity: inspect the stalls}]
