# For benchmarks/planner_orders.py. Model-written. The prompt may be tuned on these.
- {say: remind me in 2 hours to stretch, at: "2027-01-07 14:00", text: stretch}
- {say: "yo ping me in like 45 min, pizza", at: "2027-01-07 12:45", text: pizza}
- {say: in half an hour tell me to call mum, at: "2027-01-07 12:30", text: mum}
- {say: "reminder 1h20 laundry", at: "2027-01-07 13:20", text: laundry}
- {say: erinnere mich in 10 Minuten an den Tee, at: "2027-01-07 12:10", text: Tee}
- {say: can u remind me in a week to return the 3 books, at: "2027-01-14 12:00", text: 3 books}
- {say: remind me tomorrow at 8 to take the exam, at: "2027-01-08 08:00", text: exam}
- {say: tonight at 10 remind me to lock up, at: "2027-01-07 22:00", text: lock}
- {say: "dentist friday 2.30pm, remind me", at: "2027-01-08 14:30", text: dentist}
- {say: remind me on march 3rd at noon that the essay is due, at: "2027-03-03 12:00", text: essay}
- {say: rappelle-moi demain à 18h de sortir le chien, at: "2027-01-08 18:00", text: chien}
- {say: remind me at 7pm EST about the raid, at: "2027-01-07 19:00-05:00", text: raid}
- {say: "every weekday at 9 ask Admin for a practice problem in #daily", times: "0 9 * * 1-5", ask: Admin, channel: daily, text: practice problem}
- {say: each sunday 8pm remind everyone to hand in homework, times: "0 20 * * 0", text: homework}
- {say: "daily 7:30am have scout get the chess news in #news", times: "30 7 * * *", ask: scout, channel: news, text: chess}
- {say: every 2 hours remind me to drink water, times: "0 */2 * * *", text: water}
- {say: what reminders do i have, order: Show}
- {say: cancel the laundry one pls, order: Show}
- {say: my timezone is berlin, place: Europe/Berlin}
- {say: remind me to feed the cat, order: Unclear}
- {say: "tuesdays n thursdays 5pm remind the team abt practice", times: "0 17 * * 2,4", text: practice}
- {say: "ask admin for a word of the day in #general every day at 8am", times: "0 8 * * *", ask: admin, channel: general, text: word of the day}
- {say: 15th of every month 10:00 remind me to pay dues, times: "0 10 15 * *", text: dues}
- {say: on weekends at 11 remind us to vote, times: "0 11 * * 6,0", text: vote}
- {say: poke me in 40 mins abt the laundry, at: "2027-01-07 12:40", text: laundry}
- {say: set a timer for 90 seconds eggs, at: "2027-01-07 12:01:30", text: eggs}
- {say: next monday quarter past 3 pm remind me to email prof, at: "2027-01-11 15:15", text: email}
- {say: recuérdame mañana a las 9 llamar a Ana, at: "2027-01-08 09:00", text: Ana}
- {say: i need a reminder about my homework, order: Unclear}
- {say: im on pacific time, place: America/Los_Angeles}
- {say: "every wednesday at 4pm remind ppl about study group in #study", times: "0 16 * * 3", channel: study, text: study group}
- {say: "mon to fri 7am get admin to post a riddle", times: "0 7 * * 1-5", ask: admin, text: riddle}
- {say: every night at 11 remind me to sleep, times: "0 23 * * *", text: sleep}
- {say: remind me every 30 min to blink, times: "*/30 * * * *", text: blink}
- {say: 3 hrs from now - check the dough, at: "2027-01-07 15:00", text: dough}
- {say: remind me in two days that the form is due, at: "2027-01-09 12:00", text: form}
- {say: "tmrw 6:45 am gym reminder pls", at: "2027-01-08 06:45", text: gym}
- {say: on jan 12 at 5pm remind me of Sam's birthday, at: "2027-01-12 17:00", text: birthday}
- {say: ricordami sabato alle 10 di comprare il pane, at: "2027-01-09 10:00", text: pane}
- {say: delete my gym reminder, order: Show}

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
