# For benchmarks/planner_orders.py. Model-written, after the prompt. Never tune on these.
# It is noon on Thursday 7 January 2027, in Berlin.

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
