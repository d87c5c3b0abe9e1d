"""What the extractor and the store both know of English: stems, numbers, dates and small talk."""
