# The cookbook, by topic: what `list rules` shows, `NAME: on` takes and `tune` tries.

Money:
  richer_start:
    wish: We never have any money. Start everybody with three ducats.
    rules: |
      money:
        starting_ducats: 3
  wages:
    wish: Everyone gets a ducat between rounds.
    rules: |
      money:
        income: 1
  growing_piles:
    wish: Ducats that nobody wins should pile up.
    rules: |
      money:
        refill: always
  rich_rooms:
    wish: A coin room should hold two ducats, not one.
    rules: |
      money:
        ducats_per_room: 2
  bribes_stay:
    wish: What you pay for a card should stay in the palace, for somebody to win.
    rules: |
      money:
        spent_to: room
  no_hoarding:
    wish: "No hoarding: you can keep four ducats at most."
    rules: |
      money:
        purse_limit: 4
  endless_bank:
    wish: When the ducats run out, we use matches.
    rules: |
      money:
        bank: unlimited
  pay_for_strength:
    wish: I want to slip a ducat under my card to make it stronger.
    note: Each player may do so once a round, for 1 more strength.
    rules: |
      money:
        boost_price: 1

Helping whoever is behind:
  consolation:
    wish: If you won no seal, you should at least get a ducat.
    rules: |
      money:
        consolation: 1
  alms:
    wish: Whoever is last gets two ducats.
    rules: |
      money:
        trailing_bonus: 2
  last_word:
    wish: The player who is behind should get the last turn of each lap.
    rules: |
      first_player: trailing_last
  loser_chooses:
    wish: Let the player who is behind decide who starts.
    rules: |
      first_player: trailing_chooses
  underdog_ties:
    wish: Ties go to the underdog.
    rules: |
      scoring:
        ties: trailing

The draft and the turns:
  no_draft:
    wish: Skip the draft, and play what you are dealt.
    rules: |
      draft: none
  both_ways:
    wish: I always get my cards from the same person. Pass the other way every second round.
    rules: |
      draft: alternate
  own_four:
    wish: I want to play my own 4 myself.
    rules: |
      deck:
        keep_own: [4]
  snake:
    wish: Take turns there and back, as in a fantasy draft.
    rules: |
      turn_order: snake
  wider_strengths:
    wish: The cards are too alike. Make them 1, 3 and 5.
    rules: |
      deck:
        family_values: [1, 3, 5]
        neutral_values: [1, 3, 3, 5]
  five_players:
    wish: There are five of us.
    note: "`check` lists the cards and rooms that you will have to make."
    rules: |
      players: 5
      deck:
        neutral_values: [2, 3, 3, 3, 4]

The palace and the scoring:
  moving_door:
    wish: The rooms by the door always score first. Move the door.
    rules: |
      board:
        door_moves: 3
  mixed_seals:
    wish: Never more than two seals of a kind on the board.
    rules: |
      board:
        same_seals: 2
  clean_palace:
    wish: Clear the palace after every round.
    rules: |
      unclaimed: clear
  shared_ties:
    wish: In a tie, both should win.
    rules: |
      scoring:
        ties: both
  first_come:
    wish: In a tie, whoever got there first wins.
    rules: |
      scoring:
        ties: first_placed
  money_talks:
    wish: "Money talks: the richer player wins a tie."
    rules: |
      scoring:
        ties: richer
  weak_neutrals:
    wish: The yellow cards spoil too many rooms.
    note: "With `neutrals: lose`, even a stronger yellow card gives way."
    rules: |
      scoring:
        neutrals: lose_ties
  two_beats_four:
    wish: A 2 should beat a 4, so that no card is safe.
    rules: |
      scoring:
        low_beats_high: true

The six influence cards:
  cheaper_cards:
    wish: Make every card a ducat cheaper.
    note: A card that costs 1 stays at 1.
    rules: |
      costs:
        shift: -1
  no_assassin:
    wish: The assassin is too mean. Leave him in the box.
    rules: |
      costs:
        assassin: []
  cards_return:
    wish: Hired cards should come back for the next round.
    rules: |
      influence:
        reuse: true
  one_hire:
    wish: Only one hire each per round.
    rules: |
      influence:
        hires_per_round: 1
  real_thief:
    wish: The thief should really steal.
    rules: |
      cards:
        thief: {power: steal_ducats}
  blood_money:
    wish: If you assassinate my card, you pay me and not the bank.
    rules: |
      cards:
        assassin: {paid_to: victim}
  early_gondolier:
    wish: No gondolier in the last few moves. He undoes the whole round.
    rules: |
      cards:
        gondolier: {needs_free_slots: 5}
  long_arms:
    wish: Powers should reach further.
    rules: |
      cards:
        all: {reach: 2}
  fighting_guard:
    wish: The guard has a sword, so let him fight for a room.
    rules: |
      cards:
        guard: {strength: 2}

New cards:
  bishop:
    wish: A bishop who blesses a card, and makes it two stronger.
    rules: |
      cards:
        bishop: {power: change_strength, amount: 2}
      costs:
        bishop: [1, 2, 3]
  poisoner:
    wish: A poisoner who weakens a card from across the room.
    rules: |
      cards:
        poisoner: {power: change_strength, amount: -2, reach: anywhere}
      costs:
        poisoner: [2, 3]
  bodyguard:
    wish: A bodyguard who keeps my card safe.
    note: He protects both of his neighbours, whoever owns them.
    rules: |
      cards:
        bodyguard: {protects: true}
      costs:
        bodyguard: [1, 2, 3]
  doge:
    wish: A doge who simply takes a room, at a price.
    rules: |
      cards:
        doge: {power: claim_room}
      costs:
        doge: [4, 5]
  herald:
    wish: A herald who decides where the scoring starts.
    rules: |
      cards:
        herald: {power: move_door, reach: anywhere}
      costs:
        herald: [1, 2]
  mercenary:
    wish: A mercenary who fights for whoever pays him.
    rules: |
      cards:
        mercenary: {strength: 5}
      costs:
        mercenary: [3, 4]

Winning:
  short_game:
    wish: We want a shorter game.
    rules: |
      victory:
        same_area: 3
        different_areas: 4
  fair_finish:
    wish: Finish the scoring before anybody wins.
    rules: |
      victory:
        finish: end_of_round
  four_rounds:
    wish: Play four rounds, and the most points wins.
    note: Reaching a goal still ends the game sooner.
    rules: |
      victory:
        max_rounds: 4
        at_max_rounds: most_points
  first_to_seven:
    wish: "Forget the areas: the first to seven points wins."
    rules: |
      victory:
        same_area: none
        different_areas: none
        total_points: 7
  three_pairs:
    wish: Three pairs should win too.
    note: A full house is `[3, 2]`.
    rules: |
      victory:
        pattern: [2, 2, 2]
  buy_a_point:
    wish: Let me buy a point with my ducats.
    note: "Add `can_win: true` to allow buying the winning point."
    rules: |
      market:
        point_price: 4
  trade_points:
    wish: Let me trade two points that I don't need for one that I do.
    rules: |
      market:
        trade: 2

Catching up, in written rules:
  pity:
    wish: Whoever wins no seal in a round takes 2 ducats.
    rules: |
      house_rules:
        pity:
          says: Whoever wins no seal in a round takes {alms} ducats at its end.
          numbers: {alms: 2}
          round_end: |
            for p in players:
                if p.seals_won == 0:
                    pay(bank, p, alms)
  head_start:
    wish: The last seat should start with a point.
    like: [starting_points, start_points, starting_seals, starting_score, handicap]
    rules: |
      house_rules:
        head_start:
          says: "Seat {seat} starts with points in an area of its choice: {points}."
          numbers: {seat: 4, points: 1}
          game_start: |
            p = player_at(seat)
            p.points[ask(p, "In which area do you start?", areas)] += points
  leaders_tithe:
    wish: A player alone in the lead pays the player alone in last place a ducat after each round.
    like: [tithe, leader_pays, leader_tax]
    rules: |
      house_rules:
        leaders_tithe:
          says: After each round, a player alone with the most points pays {tithe} to a player alone with the fewest.
          numbers: {tithe: 1}
          round_end: |
            if len(leaders) == 1 and len(trailers) == 1:
                pay(leaders[0], trailers[0], tithe)
  never_broke:
    wish: A player with no ducats at the start of a round takes one.
    like: [minimum_ducats, min_ducats, welfare]
    rules: |
      house_rules:
        never_broke:
          says: A player with no ducats at the start of a round takes {alms} from the bank.
          numbers: {alms: 1}
          round_start: |
            for p in players:
                if p.ducats == 0:
                    pay(bank, p, alms)
  wealth_tax:
    wish: Ducats above four are halved at the round's end.
    like: [tax, taxes]
    rules: |
      house_rules:
        wealth_tax:
          says: At the end of a round, pay the bank half of your ducats above {free}, rounded up.
          numbers: {free: 4}
          round_end: |
            for p in players:
                pay(p, bank, (p.ducats - free + 1) // 2)
  late_underdog:
    wish: From round 6, ties for a seal go to whoever has fewer points.
    rules: |
      house_rules:
        late_underdog:
          says: From round {from_round}, a tie between two players for a seal goes to the one who has fewer points just then.
          numbers: {from_round: 6}
          taker: |
            a, b = room.cards
            is_tied = a.owner and b.owner and a.strength == b.strength > 0 and not room.face_down
            if round >= from_round and room.seal and is_tied and a.owner.total_points != b.owner.total_points:
                return a.owner if a.owner.total_points < b.owner.total_points else b.owner

Placing and hiring, in written rules:
  no_spite:
    wish: Nobody may place a rival's 4 opposite an equal card, unless there is no other move.
    rules: |
      house_rules:
        no_spite:
          says: Nobody may place a rival's {value} across a room from an equally strong card, unless no other card can be placed.
          numbers: {value: 4}
          may_place: |
            if card.value == value and card.owner and card.owner != player:
                return usual and not any(s.card and s.card.strength == value for s in slot.beside)
  hidden_card:
    wish: Once a round, a card may be played unseen.
    like: [face_down, hidden_cards, bluffing]
    rules: |
      secret_plays: 1
  yellow_mercenary:
    wish: The yellow 2 counts for whoever played it.
    rules: |
      house_rules:
        yellow_mercenary:
          says: A yellow {value} counts as a card of the player who placed or called it.
          numbers: {value: 2}
          turn_start: |
            for c in cards:
                if c.value == value and not c.owner:
                    c.owner = c.played_by
          board_full: |
            for c in cards:
                if c.value == value and not c.owner:
                    c.owner = c.played_by
  masquerade:
    wish: In the third round, the masquerade, the cards of each hand are passed to the left after the draft.
    like: [pass_hands, swap_hands]
    rules: |
      house_rules:
        masquerade:
          says: In round {in_round}, everybody passes the whole hand to the left after the draft.
          numbers: {in_round: 3}
          drafted: |
            if round == in_round:
                hands = [p.hand for p in players]
                for place in range(len(hands[0])):
                    for seat in range(1, len(hands)):
                        swap(hands[seat - 1][place], hands[seat][place])
  no_last_gondolier:
    wish: The gondolier can't be hired on anybody's last turn of a round.
    rules: |
      house_rules:
        no_last_gondolier:
          says: The gondolier cannot be hired once there are no more free slots than players.
          may_hire: usual and (pile != gondolier or len(free_slots) > len(players))
  closed_pile:
    wish: One pile is closed each round, in turn.
    rules: |
      house_rules:
        closed_pile:
          says: "One pile is closed in each round: first the assassin, then the courtesan, and so on."
          may_hire: usual and pile != piles[(round - 1) % len(piles)]
  special_offer:
    wish: Each round one pile is on offer, at a ducat less.
    like: [discount, sale]
    rules: |
      house_rules:
        special_offer:
          says: At the start of each round, roll for one pile. In that round it costs {discount} less.
          needs: a die
          numbers: {discount: 1}
          remembers: {on_offer: none}
          round_start: on_offer = piles[roll(len(piles)) - 1]
          price: usual - discount if pile == on_offer else usual
  favours:
    wish: "Each family has a favour, once a game: a free hire, winning one tie, moving one of its cards, or 1 more strength for one of them."
    like: [favors, family_powers, asymmetric]
    rules: |
      house_rules:
        favours:
          says: >
            Once a game, before a move, pink may make that turn's hire free, blue may move a blue card, and red may give a
            red card 1 more strength. Before a scoring, green may take one room that a green card ties. White is as pink, and
            black as green.
          remembers: {"used[player]": false, hires_free: nobody, "favoured[room]": nobody}
          turn_start: |
            mine = [c for c in cards if c.owner == player and not c.pile and not c.face_down]
            kind, hires_free = player.seat % 4, nobody
            if not used[player] and (kind == 1 or mine and kind != 2) and ask(player, "Use your favour now?"):
                used[player] = True
                if kind == 1: hires_free = player
                elif kind == 3: move(ask(player, "Move which card?", mine), ask(player, "Where to?", free_slots))
                else: ask(player, "Strengthen which card?", mine).strength += 1
          board_full: |
            for p in [p for p in players if p.seat % 4 == 2 and not used[p]]:
                tied = [r for r in rooms if (r.seal or r.ducats) and not r.face_down and p in [c.owner for c in r.cards]]
                won = ask(p, "Win a tie?", [None] + [r for r in tied if r.cards[0].strength == r.cards[1].strength > 0])
                if won: used[p], favoured[won] = True, p
          round_start: "for r in rooms: favoured[r] = nobody"
          price: 0 if player == hires_free else usual
          taker: favoured[room] or usual

New cards and seals, in written rules:
  smuggling_thief:
    wish: The thief moves a seal beside him to an empty seal room of the hirer's choice.
    rules: |
      cards:
        thief: {power: none}
      house_rules:
        smuggling_thief:
          says: The thief is hired beside a seal, and moves it to an empty seal room of the hirer's choice, if there is one.
          may_hire: usual and (pile != thief or any(r.seal and not r.face_down for r in slot.rooms))
          card_hired: |
            empty = [r for r in rooms if not r.coin_mark and not r.seal and not r.ducats]
            if pile == thief and empty:
                robbed = ask(player, "Take which seal?", [r for r in card.slot.rooms if r.seal and not r.face_down])
                hiding = ask(player, "Move it where?", empty)
                hiding.seal, robbed.seal = robbed.seal, None
  doges_entrance:
    wish: "A new card, the doge: the scoring starts at a room beside him."
    rules: |
      cards:
        doge: {power: none}
      costs:
        doge: [1, 2, 4]
      house_rules:
        doges_entrance:
          says: Whoever hires the doge chooses a room beside him, and this round's scoring starts there.
          card_hired: |
            if pile == doge:
                scoring_start = ask(player, "Where does the scoring start?", card.slot.rooms)
  banker:
    wish: "A new card, the banker: at the round's end his hirer takes as many ducats as the strongest card beside him."
    rules: |
      cards:
        banker: {power: none}
      costs:
        banker: [1, 2, 4]
      house_rules:
        banker:
          says: At the end of the round, whoever hired a banker takes as many ducats as the stronger card beside him counts.
          round_end: |
            for c in cards:
                if c.pile == banker:
                    pay(bank, c.played_by, max([n.strength for n in c.beside], default=0))
  wild_seals:
    wish: Two wild seals go into the bag, and score in an area of the winner's choice.
    like: [wild, wilds, jokers, joker]
    rules: |
      house_rules:
        wild_seals:
          says: Two wild seals go into the bag. Whoever wins one scores a point in an area of their choice.
          needs: two counters for the wild seals
          seals: {wild: 2}
          room_won: |
            if seal == wild:
                player.points[ask(player, "In which area do you score?", areas)] += 1
  scandal:
    wish: A scandal goes into the bag. Whoever wins it loses a point.
    like: [negative_seals, penalty]
    rules: |
      house_rules:
        scandal:
          says: A scandal goes into the bag. Whoever wins it gives up a point of their choice.
          needs: a counter for the scandal
          seals: {scandal: 1}
          room_won: |
            if seal == scandal and player.total_points > 0:
                player.points[ask(player, "Lose which point?", [a for a in areas if player.points[a] > 0])] -= 1
  second_draw:
    wish: Once a game, a player may draw a new seal for one room, after the refill.
    like: [mulligan, redraw]
    rules: |
      house_rules:
        second_draw:
          says: Once a game, after the refill, a player may draw a new seal for a room. The old one then goes into the bag.
          remembers: {"used[player]": false}
          refilled: |
            for p in [p for p in players if not used[p]]:
                chosen = ask(p, "Draw a new seal for a room?", [None] + [r for r in rooms if r.seal])
                if chosen:
                    used[p], old, new = True, chosen.seal, draw(bag)
                    if new:
                        chosen.seal = new
                        bag[old] += 1

Scoring and winning, in written rules:
  buy_the_tie:
    wish: A player who ties for a seal may pay 1 ducat to take it, unless the other pays 1 too.
    rules: |
      house_rules:
        buy_the_tie:
          says: Before the scoring, those who tie for a seal may each pay {cost}, in turn order. If just one pays, that player takes it.
          numbers: {cost: 1}
          remembers: {"buyer[room]": nobody}
          board_full: |
            for r in rooms:
                a, b = r.cards
                payers = []
                for p in players:
                    is_tied = r.seal and not r.face_down and a.strength == b.strength > 0 and p in (a.owner, b.owner)
                    if is_tied and p.ducats >= cost and ask(p, "Pay {cost} for the tie at {r}?"):
                        pay(p, bank, cost)
                        payers += [p]
                buyer[r] = payers[0] if len(payers) == 1 else nobody
          taker: buyer[room] or usual
  council_chamber:
    wish: The room opposite the door is the council chamber. Whoever wins it starts the next round, and takes a ducat from everybody.
    rules: |
      house_rules:
        council_chamber:
          says: Whoever wins the room opposite the door takes {dues} from each other player, and starts the next round.
          numbers: {dues: 1}
          remembers: {chair: nobody}
          room_won: |
            if room == rooms[len(rooms) // 2]:
                chair = player
                for p in players:
                    pay(p, player, dues)
          round_start: first_player, chair = chair or first_player, nobody
  family_pair:
    wish: "Both cards round a room from one family: its seal scores twice."
    rules: |
      house_rules:
        family_pair:
          says: A seal that a player wins with both cards round its room scores twice.
          room_won: |
            if seal in areas and all(c.owner == player for c in room.cards):
                player.points[seal] += 1
  three_in_a_row:
    wish: Three rooms in a row, won by one player in one scoring, give a point in an area of that player's choice.
    like: [streak, combo]
    rules: |
      house_rules:
        three_in_a_row:
          says: Whoever wins {length} rooms in a row in one scoring scores a point in any area. No room counts for two rows.
          numbers: {length: 3}
          remembers: {row: 0, last_room: none, last_taker: nobody}
          board_full: row = 0
          room_won: |
            goes_on = row > 0 and player == last_taker and room == room_at(last_room.number + 1)
            row, last_room, last_taker = row + 1 if goes_on else 1, room, player
            if row == length:
                row = 0
                player.points[ask(player, "In which area do you score?", areas)] += 1
  secret_bet:
    wish: Before the first card, each player secretly names a room, and takes 2 ducats for winning it.
    like: [bets, betting, secret_goals, secret_goal]
    rules: |
      house_rules:
        secret_bet:
          says: After the draft, each player secretly writes down a room, and takes {prize} more ducats for winning it.
          needs: paper and a pen
          numbers: {prize: 2}
          remembers: {"bet[player]": none}
          secret: [bet]
          drafted: |
            for p in players:
                bet[p] = ask(p, "Which room will you win?", rooms)
          board_full: reveal(bet)
          room_won: |
            if room == bet[player]:
                pay(bank, player, prize)
  clear_win:
    wish: The winning seal must be won by 2 strength or more.
    rules: |
      house_rules:
        clear_win:
          says: A seal that would win the game stays where it is, unless it is won by {margin} strength or more.
          numbers: {margin: 2}
          taker: |
            a, b = room.cards
            if usual and room.seal in usual.winning_areas and abs(a.strength - b.strength) < margin:
                return nobody
  partners:
    wish: Two against two; partners sit opposite, and add up their points.
    like: [team, team_play, teammates, partnership, alliances]
    note: The goals are raised, since points come twice as fast.
    rules: |
      teams: [[1, 3], [2, 4]]
      victory: {same_area: 6, different_areas: none, pattern: [2, 2, 2, 2]}
      house_rules:
        partners:
          says: Each seal that a player wins scores for the partner too.
          room_won: |
            if seal in areas:
                for p in player.partners:
                    p.points[seal] += 1
  two_families:
    wish: Two players run two families each, and win if either does.
    like: [two_players, two_player, duel]
    rules: |
      teams: [[1, 3], [2, 4]]
      house_rules:
        two_families:
          says: One person plays both families of a team, each with its own purse and points, and sees both hands after the draft.
          drafted: |
            for p in players:
                for partner in p.partners:
                    look(p, partner)
