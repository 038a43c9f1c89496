from page import PAGES, reference, refreshed

for path in PAGES:
    path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
for path, text in reference.pages().items():
    path.write_text(text, "utf-8")
