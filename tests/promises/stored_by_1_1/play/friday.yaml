money: {starting_ducats: 2}
market: {point_price: 3}
cards:
  bishop: {power: change_strength, amount: 2}
costs:
  bishop: [1, 2]
