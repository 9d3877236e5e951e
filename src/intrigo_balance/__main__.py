from intrigo_balance.cli import main

main()
