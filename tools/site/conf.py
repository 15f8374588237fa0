"""Sphinx's settings for the book."""

project = html_title = "Text embeddings, hands on"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.mathjax", "sphinx-mathjax-offline"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
nb_ipywidgets_js: dict[str, object] = {}  # the default loads scripts from the web
default_role = "literal"
autodoc_member_order = "bysource"
autodoc_typehints = "none"

html_theme = "furo"
html_static_path, html_css_files = ["static"], ["book.css"]
html_copy_source = html_show_copyright = False
html_show_search_summary = False  # summaries are fetched, which a file:// page may not do
