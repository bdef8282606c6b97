"""What a listing does to the market: counting words, moving prices and paying royalties."""
