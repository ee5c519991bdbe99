from dwellmark.cli.main import main

main()
