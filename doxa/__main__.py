from doxa.cli.main import main

main()
