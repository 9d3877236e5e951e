name: Deals
description: For tables that haggle, and hope that it helps those who trail to catch up.
aims: [more_comebacks]

deals: ducats  # a rival may pay the mover for a move, there and then
