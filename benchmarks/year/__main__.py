from benchmarks.year.arms import main

main()
