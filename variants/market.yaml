name: Market
description: For those who want ducats to be worth saving, and a use for points in the wrong area.
aims: ["points_bought>baseline", "points_traded>baseline"]

market:
  point_price: 4  # ducats, for a point in any area
  trade: 2        # points in one area, for one in another
  can_win: false  # the last point must be won in the palace
