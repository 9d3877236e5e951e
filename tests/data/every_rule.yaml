# Every rule that changes the game itself, all at once. For the tests and the benchmarks, and not for a table.
draft: alternate
turn_order: snake
first_player: trailing_chooses
deck: {keep_own: [4]}
board: {door_moves: 3, same_seals: 2}
scoring: {ties: both, neutrals: lose_ties, low_beats_high: true}
money: {income: 1, boost_price: 1, trailing_bonus: 1}
market: {point_price: 3, trade: 2, can_win: true}
victory: {total_points: 7, pattern: [2, 2, 2]}
cards:
  assassin: {paid_to: victim}
  gondolier: {needs_free_slots: 3, reach: 2}
  thief: {power: steal_ducats}
  bishop: {power: change_strength, amount: 2}
  bodyguard: {protects: true, strength: 3}
  doge: {power: claim_room}
  herald: {power: move_door, reach: anywhere}
costs: {bishop: [1, 2], bodyguard: [1, 2], doge: [2, 3], herald: [1, 2]}
