"""Following arXiv's feeds and harvests."""
