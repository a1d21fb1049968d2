# For benchmarks/planner_orders.py. Model-written, after the prompt. Never tune on these.
# It is noon on Thursday 7 January 2027, in Berlin.

# Weekdays
- {say: "next friday 1pm, lunch w/ the landlord, dont let me miss it", at: "2027-01-15 13:00", text: landlord}
- {say: "give me a shout this sunday at 9am about the car wash", at: "2027-01-10 09:00", text: car}
- {say: "next tues 7:15am gym bag!!", at: "2027-01-12 07:15", text: gym}
- {say: "this saturday night at 10 remind me to put the bins out", at: "2027-01-09 22:00", text: bins}
- {say: "grant report is due next wednesday so poke me that day at 11am", at: "2027-01-13 11:00", text: grant}
- {say: "monday next week 4pm, collect glasses", at: "2027-01-11 16:00", text: glasses}
- {say: "remind me this friday 5:30pm to back up the laptop", at: "2027-01-08 17:30", text: laptop}
- {say: "a week on saturday at 3pm remind me of the wedding", at: "2027-01-16 15:00", text: wedding}

# Months, years and days of a month
- {say: "in 4 months tell me to descale the kettle", at: "2027-05-07 12:00", text: kettle}
- {say: "one year from now remind me to get an eye test", at: "2028-01-07 12:00", text: eye}
- {say: "my trial ends in 11 months, warn me", at: "2027-12-07 12:00", text: trial}
- {say: "last day of february 5pm, send the stock count", at: "2027-02-28 17:00", text: stock}
- {say: "remind me on the second saturday of april at 8am about the plant fair", at: "2027-04-10 08:00", text: plant}
- {say: "in 5 days at 6:30pm remind me to feed the sourdough", at: "2027-01-12 18:30", text: sourdough}

# Repeats
- {say: "every other wednesday 8pm remind us about film night", at: ["2027-01-13 20:00", "2027-01-27 20:00", "2027-02-10 20:00"], text: film night}
- {say: "every day at 7:45am: take the tablets", times: "45 7 * * *", text: tablets}
- {say: "last sunday of each month 11am post swap meet in #events", at: ["2027-01-31 11:00", "2027-02-28 11:00", "2027-03-28 11:00"], channel: events, text: swap meet}
- {say: "every morning at 8 ask scout for the tech headlines", times: "0 8 * * *", ask: scout, text: headlines}
- {say: "each year on october 12 at 10am remind me to service the boiler", at: ["2027-10-12 10:00", "2028-10-12 10:00"], text: boiler}
- {say: "on the 15th of every month at 9am: dues are due", at: ["2027-01-15 09:00", "2027-02-15 09:00", "2027-03-15 09:00"], text: dues}

# Zones in a request
- {say: "tomorrow 2pm eastern remind me about the webinar", at: "2027-01-08 14:00-05:00", text: webinar}
- {say: "raid is sunday 9pm Sydney time, ping me", at: "2027-01-10 21:00+11:00", text: raid}
- {say: "at 8pm Dublin time tell me to text Niamh", at: "2027-01-07 20:00+00:00", text: Niamh}
- {say: "next monday 10am IST vendor call", at: "2027-01-11 10:00+05:30", text: vendor}

# Bare cities
- {say: Calgary, asked: true, place: America/Edmonton}
- {say: krakow, asked: true, place: Europe/Warsaw}
- {say: Osaka, asked: true, place: Asia/Tokyo}
- {say: "Split", asked: true, place: Europe/Zagreb}
- {say: "Sevilla", asked: true, place: Europe/Madrid}
- {say: Boston, place: America/New_York}

# Other languages
- {say: "recuérdame el próximo miércoles a las 6 de la tarde comprar pilas", at: "2027-01-13 18:00", text: pilas}
- {say: "este domingo a las 11 de la mañana avísame para ir al mercado", at: "2027-01-10 11:00", text: mercado}
- {say: "mardi prochain à 9h15, rappelle-moi le garagiste", at: "2027-01-12 09:15", text: garagiste}
- {say: "dans six mois fais-moi penser à renouveler la carte", at: "2027-07-07 12:00", text: carte}
- {say: "diesen Samstag um 14 Uhr an den Kuchen erinnern", at: "2027-01-09 14:00", text: Kuchen}
- {say: "jeden zweiten Montag um 19 Uhr Chorprobe", at: ["2027-01-11 19:00", "2027-01-25 19:00", "2027-02-08 19:00"], text: Chorprobe}
- {say: "amanhã às 16h me lembra de pagar o aluguel", at: "2027-01-08 16:00", text: aluguel}
- {say: "ogni primo venerdì del mese alle 20 ricordaci la pizzata", at: ["2027-02-05 20:00", "2027-03-05 20:00", "2027-04-02 20:00"], text: pizzata}
- {say: "напомни послезавтра в 10:00 полить цветы", at: "2027-01-09 10:00", text: цветы}
- {say: "明日の朝8時にゴミ出しをリマインドして", at: "2027-01-08 08:00", text: ゴミ}
