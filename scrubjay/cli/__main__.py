from scrubjay.cli import main

main()
