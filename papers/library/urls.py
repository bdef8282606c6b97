from django.urls import path

from papers.library.models import OwnEntry, SavedPaper
from papers.library.views import imports, items, old_pages, shelf, tags

urlpatterns = [
    path("library/", shelf.library, name="library"),
    path("library/export.bib", shelf.export, {"kind": "bibtex"}, name="library-bibtex"),
    path("library/export.csv", shelf.export, {"kind": "csv"}, name="library-csv"),
    path("library/saved/", old_pages.currently_saved, name="library-current"),
    path("library/import/", imports.start, name="library-import"),
    path("library/import/by-name/", imports.by_name, name="library-import-by-name"),
    path("library/import/<int:pk>/", imports.detail, name="library-import-detail"),
    path("library/import/<int:pk>/confirm/", imports.confirm, name="library-import-confirm"),
    path("library/import/<int:pk>/undo/", imports.undo, name="library-import-undo"),
    path("library/entries/<int:pk>/", items.edit, {"model": OwnEntry}, name="library-entry"),
    path("library/entries/<int:pk>/remove/", items.remove, {"model": OwnEntry}, name="library-entry-remove"),
    path("library/entries/<int:pk>/bibtex/", items.entry_bibtex, name="library-entry-bibtex"),
    # For a saved paper that is hidden, whose own addresses answer "Not found".
    path("library/saved/<int:pk>/", items.edit, {"model": SavedPaper}, name="library-saved"),
    path("library/saved/<int:pk>/remove/", items.remove, {"model": SavedPaper}, name="library-saved-remove"),
    path("library/tags/", tags.all_tags, name="library-tags"),
    path("library/tags/add/", tags.tag_found, name="library-tag-found"),
    path("library/tags/<int:pk>/", tags.one_tag, name="library-tag"),
    path("library/live/<slug:secret>.bib", tags.live_bibtex, name="library-live-bibtex"),
    path("paper/<arxiv_id:spelling>/bibtex/", items.bibtex, name="paper-bibtex"),
    path("paper/<arxiv_id:spelling>/save/", items.save, name="paper-save"),
    path("paper/<arxiv_id:spelling>/unsave/", items.unsave, name="paper-unsave"),
]
