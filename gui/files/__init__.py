"""Opening, saving, importing and exporting, as the user meets them."""
