# The recipes of docs/cookbook.md, by topic. After a change here, run docs/generate.py.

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
