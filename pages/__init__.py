"""One short script a page: controls -> core -> figure -> words."""
