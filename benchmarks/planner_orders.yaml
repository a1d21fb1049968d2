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
- {say: "can you ping me next wednesday at 3pm about the boiler man", at: "2027-01-13 15:00", text: boiler}
- {say: "this saturday 11am: pick up the cake", at: "2027-01-09 11:00", text: cake}
- {say: "need a nudge next mon 8:30 to send the invoice", at: "2027-01-11 08:30", text: invoice}
- {say: "remind me this sunday evening at 7 to iron my shirt", at: "2027-01-10 19:00", text: shirt}
- {say: "library books go back next thursday, tell me at 10am", at: "2027-01-14 10:00", text: books}
- {say: "friday next week at noon, book the van", at: "2027-01-15 12:00", text: van}
- {say: "this fri 4:45pm submit timesheet pls", at: "2027-01-08 16:45", text: timesheet}
- {say: "the tuesday after next at 2pm remind me about the vet", at: "2027-01-19 14:00", text: vet}

# Months, years and days of a month
- {say: "in 6 months remind me to change the water filter", at: "2027-07-07 12:00", text: filter}
- {say: "a year from now tell me to renew the domain", at: "2028-01-07 12:00", text: domain}
- {say: "warranty runs out in 18 months, ping me then", at: "2028-07-07 12:00", text: warranty}
- {say: "on the last day of this month at 6pm remind me to read the meter", at: "2027-01-31 18:00", text: meter}
- {say: "first monday of march 9am, tax paperwork", at: "2027-03-01 09:00", text: tax}
- {say: "3 days from now at 8pm remind me to defrost the turkey", at: "2027-01-10 20:00", text: turkey}

# Repeats
- {say: "every other tuesday at 6pm remind us about book club", at: ["2027-01-12 18:00", "2027-01-26 18:00", "2027-02-09 18:00"], text: book club}
- {say: "fortnightly on mondays 7am: recycling goes out", at: ["2027-01-11 07:00", "2027-01-25 07:00", "2027-02-08 07:00"], text: recycling}
- {say: "last friday of every month at 4pm announce demo day in #team", at: ["2027-01-29 16:00", "2027-02-26 16:00", "2027-03-26 16:00"], channel: team, text: demo day}
- {say: "2nd wednesday each month 19:00 ask scout for astronomy news", at: ["2027-01-13 19:00", "2027-02-10 19:00", "2027-03-10 19:00"], ask: scout, text: astronomy}
- {say: "every year on june 5 at 8am remind me it's our anniversary", at: ["2027-06-05 08:00", "2028-06-05 08:00"], text: anniversary}
- {say: "every 3 months on the 20th at 10am, rotate the keys", at: ["2027-01-20 10:00", "2027-04-20 10:00", "2027-07-20 10:00"], text: keys}

# Zones in a request
- {say: "tomorrow 9am pacific remind me to join the call", at: "2027-01-08 09:00-08:00", text: call}
- {say: "stream starts saturday 8pm JST, remind me", at: "2027-01-09 20:00+09:00", text: stream}
- {say: "ping me at 6pm UK time to ring dad", at: "2027-01-07 18:00+00:00", text: dad}
- {say: "next tuesday 11am central, interview prep", at: "2027-01-12 11:00-06:00", text: interview}

# Bare cities
- {say: Denver, asked: true, place: America/Denver}
- {say: porto, asked: true, place: Europe/Lisbon}
- {say: Bengaluru, asked: true, place: Asia/Kolkata}
- {say: "Nice", asked: true, place: Europe/Paris}
- {say: "München", asked: true, place: Europe/Berlin}
- {say: Seattle, place: America/Los_Angeles}

# Other languages
- {say: "avísame el próximo martes a las 5 de la tarde para pagar la luz", at: "2027-01-12 17:00", text: luz}
- {say: "este sábado a las 10 recuérdame lavar el coche", at: "2027-01-09 10:00", text: coche}
- {say: "rappelle-moi lundi prochain à 14h30 d'appeler la banque", at: "2027-01-11 14:30", text: banque}
- {say: "dans trois mois, rappelle-moi de résilier l'abonnement", at: "2027-04-07 12:00", text: abonnement}
- {say: "erinnere mich nächsten Mittwoch um 16 Uhr an den Zahnarzt", at: "2027-01-13 16:00", text: Zahnarzt}
- {say: "alle zwei Wochen sonntags um 18 Uhr: Pflanzen düngen", at: ["2027-01-10 18:00", "2027-01-24 18:00", "2027-02-07 18:00"], text: Pflanzen}
- {say: "me lembra depois de amanhã às 7h de levar o lixo", at: "2027-01-09 07:00", text: lixo}
- {say: "ogni ultimo giovedì del mese alle 21 ricordaci la riunione", at: ["2027-01-28 21:00", "2027-02-25 21:00", "2027-03-25 21:00"], text: riunione}
- {say: "напомни завтра в 15:00 забрать посылку", at: "2027-01-08 15:00", text: посылк}
- {say: "来週の火曜日の午後3時に会議をリマインドして", at: "2027-01-12 15:00", text: 会議}
