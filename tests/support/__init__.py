"""What the tests share: drivers, models to compare with, samples and scripted servers."""
